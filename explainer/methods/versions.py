"""What tells one Explainer's results from another's, for runs that are taken up again or shared among machines."""

from importlib.metadata import version

from explainer.methods.attribution.method import ATTRIBUTORS
from explainer.methods.counterfactuals.method import GENERATORS
from explainer.methods.counterfactuals.verifier import shipped_weights
from explainer.store.cache import key_of, library_versions


def versions() -> str:
    methods = [(name, one.version) for registry in (ATTRIBUTORS, GENERATORS) for name, one in registry.all.items()]
    return key_of(version("explainer-chat"), library_versions(), methods, shipped_weights())
