# The gdb script: it ships beside the runtime, gdb and perf test -g, and mypy checks the script.

NEEDS_lit += gdb=gdb linux-perf=perf
NEEDS_lint += mypy=mypy python3-typeshed=/usr/lib/python3/dist-packages/gdb-stubs

runtime: $(SUPPORT_DIR)/mpl-gdb.py

$(SUPPORT_DIR)/mpl-gdb.py: runtime/debug/mpl-gdb.py
	$(call step,COPY) cp $< $@

tidy: $(patsubst %,$(BUILD)/lint/%.ok,$(call files,$(LINT_ROOTS),mpl-gdb.py))

$(BUILD)/lint/%.py.ok: %.py
	$(call step,MYPY) mypy --strict --no-error-summary --cache-dir=/dev/null $< && touch $@
