# The Python package: its place in the built tree, its lint and its benchmark.

PYTHON_DIR := $(BUILD)/lib/python3/dist-packages
PYTHON_FILES := $(filter-out %/__pycache__,$(wildcard python/mplc/*))
PYTHON_LINTED := $(filter python/%,$(call files,$(LINT_ROOTS),*.py))
DEBIAN_PYTHON := /usr/lib/python3/dist-packages

NEEDS_lit += python3-ipython=$(DEBIAN_PYTHON)/IPython python3-pip=$(DEBIAN_PYTHON)/pip git=git
NEEDS_lint += flake8=flake8
NEEDS_bench-python += python3=$(PYTHON) python3-numba=$(DEBIAN_PYTHON)/numba

.PHONY: bench-python

all: $(PYTHON_FILES:python/%=$(PYTHON_DIR)/%)

$(PYTHON_DIR)/%: python/%
	$(COPY_QUIETLY)

bench-python: all | need-bench-python ## time the Python package against NumPy and Numba
	@PYTHONPATH=$(PYTHON_DIR) $(PYTHON) -B tests/bench/python/versus.py $(B)

tidy: $(if $(PYTHON_LINTED),$(BUILD)/lint/python.ok)

$(BUILD)/lint/python.ok: $(call files,python,*.py)
	$(call step,MYPY) mypy --strict --no-error-summary --cache-dir=$(BUILD)/lint/mypy python && \
	    flake8 --max-line-length=120 python && touch $@

$(BUILD)/lint/python/%: TIDY_FLAGS = $(RUNTIME_FLAGS)
