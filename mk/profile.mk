# The profile's page: the runtime embeds its files, Chromium tests it, and tsc checks its script.

PAGE_FILES := $(call files,runtime/profile/page,page.*)
NEEDS_lit += chromium=chromium
NEEDS_lint += node-typescript=tsc

$(BUILD)/runtime/profile/page.c.o: $(PAGE_FILES)

tidy: $(patsubst %,$(BUILD)/lint/%.ok,$(call files,$(LINT_ROOTS),page.js))

$(BUILD)/lint/%.js.ok: %.js
	$(call step,TSC) tsc --allowJs --checkJs --noEmit --strict --noUnusedLocals --skipLibCheck \
	    --target es2020 --lib es2020,dom,dom.iterable $< && touch $@
