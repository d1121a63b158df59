"""Objects in the user's Python files and pickles. Loading either runs its code."""

import importlib.util
import re
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import joblib

from explainer.core.errors import ExplainerError, first_line, users_code

PICKLES = (".joblib", ".pkl", ".pickle")


def object_in_file(path: Path, attribute: str) -> Any:
    spec = importlib.util.spec_from_file_location(f"explainer_user_{path.stem}", path)
    if not path.is_file() or spec is None or spec.loader is None:
        raise ExplainerError(f"There is no Python file {path}.")
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    _let_import_neighbours(path)
    with users_code(f"Running {path}"), redirect_stdout(sys.stderr):
        spec.loader.exec_module(module)
    if not hasattr(module, attribute):
        raise ExplainerError(f"{path} defines nothing called “{attribute}”. Name a function, as in {path}:predict.")
    return getattr(module, attribute)


def pickled_object(path: Path) -> Any:
    _let_import_neighbours(path)
    with users_code(f"Loading {path}"):
        try:
            return joblib.load(path)
        except ModuleNotFoundError as error:
            raise ExplainerError(
                f"{path} needs the module “{error.name}”. Install it, or put {error.name}.py beside the file."
            ) from error
        except Exception as error:
            if "__main__" in str(error) and (needed := re.search(r"attribute '(\w+)'", str(error))):
                raise ExplainerError(
                    f"{path} needs “{needed[1]}”, which only its training script defines. Move that into a module "
                    "beside the file, such as features.py, import it in the script, and save the model again."
                ) from error
            raise ExplainerError(f"{path} could not be loaded with joblib: {first_line(error)}") from error


def _let_import_neighbours(path: Path) -> None:
    if (folder := str(path.resolve().parent)) not in sys.path:
        sys.path.append(folder)
        importlib.invalidate_caches()
