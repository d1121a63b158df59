# `make run ARGS=...` is `python tasks.py run ...`, and so on.
PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
TASKS := install run test test-fast lint docs lock

.PHONY: $(TASKS)
$(TASKS):
	$(PYTHON) tasks.py $@ $(ARGS)
