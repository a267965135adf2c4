# Random testing: a short run with fixed seeds in `make test`, and a long one in `make fuzz`.

FUZZ := $(PYTHON) tests/fuzz/fuzz.py --mplc=$(MPLC) --failures=$(BUILD)/fuzz
FUZZ_SEED ?= $(call once,FUZZ_SEED,date +%s)
TEST_SUITES += fuzz-quick

.PHONY: fuzz fuzz-quick

fuzz-quick: all | need-lit ## try the few random programs that are part of `make test`
	@$(TALLY) '$(FUZZ) mpl --count=60' '$(FUZZ) csmith --count=12' '$(FUZZ) signatures --count=100'

fuzz: all | need-lit ## try many new random programs, or those from FUZZ_SEED=n on
	@$(TALLY) $(foreach run,mpl:10000 csmith:2000 signatures:5000,\
	    '$(FUZZ) --seed=$(FUZZ_SEED) --reduce $(subst :, --count=,$(run))')
