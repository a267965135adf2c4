# Installing. `make` completes $(BUILD)/{bin,include,lib,share} as they are to be installed.
# Nothing in them names the prefix, so an installed tree can be moved.

PREFIX ?= /usr/local
export PREFIX DESTDIR

VERSION = $(call once,VERSION,$(MPLC) --version | cut -d' ' -f2)
DOC_DIR := $(BUILD)/share/doc/mplc
MAN_DIR := $(BUILD)/share/man/man1
COMPLETION_DIR := $(BUILD)/share/bash-completion/completions

SAMPLE_FILES := $(foreach suffix,m h c f90 py md,$(call files,samples,*.$(suffix)))
TREE_FILES := $(BUILD)/include/mpl.mk $(BUILD)/lib/pkgconfig/mplc.pc \
    $(patsubst packaging/cmake/%,$(BUILD)/lib/cmake/MPL/%,$(wildcard packaging/cmake/*)) \
    $(patsubst %,$(MAN_DIR)/%.1,mplc $(OLD_COMMANDS)) $(addprefix $(COMPLETION_DIR)/,mplc mpl mpl_cc) \
    $(addprefix $(DOC_DIR)/,README.md samples $(call files,docs lang-spec,*.*)) \
    $(addprefix $(BUILD)/share/mplc/,$(SAMPLE_FILES))

NEEDS_deb += dpkg-dev=dpkg-shlibdeps
NEEDS_lit += $(NEEDS_deb) cmake=cmake ninja-build=ninja pkg-config=pkg-config groff-base=groff \
    bash-completion=/usr/share/bash-completion/bash_completion

.PHONY: install uninstall deb

# Built with the rest, so that `sudo make install` leaves nothing of root's in the build folder.
all: $(TREE_FILES)

install: all ## install under PREFIX=/usr/local, staged in DESTDIR if that is given
	@PYTHON=$(PYTHON) packaging/tree install $(BUILD)

uninstall: ## remove what was installed there
	@packaging/tree uninstall

deb: all | need-deb ## build a Debian package
	@packaging/deb $(BUILD) $(VERSION)

COPY_QUIETLY = @install -D -m 644 $< $@
FILL_IN = @mkdir -p $(@D); sed 's/@VERSION@/$(VERSION)/; s/@ABI_VERSION@/$(ABI_VERSION)/' $< > $@

$(BUILD)/lib/pkgconfig/%: packaging/% $(MPLC)
	$(FILL_IN)

$(BUILD)/lib/cmake/MPL/%: packaging/cmake/% $(MPLC)
	$(FILL_IN)

$(MAN_DIR)/mplc.1: docs/commands.md packaging/manpage.awk $(MPLC)
	$(call step,MAN) awk -v version=$(VERSION) -f packaging/manpage.awk $< > $@

$(OLD_COMMANDS:%=$(MAN_DIR)/%.1):
	@mkdir -p $(@D); echo '.so man1/mplc.1' > $@

$(COMPLETION_DIR)/%: packaging/completion.bash
	$(COPY_QUIETLY)

$(BUILD)/include/%: packaging/%
	$(COPY_QUIETLY)

$(BUILD)/share/mplc/%: %
	$(COPY_QUIETLY)

$(DOC_DIR)/%: %
	$(COPY_QUIETLY)

# The samples stay out of share/doc, which small systems leave out. The README links to them.
$(DOC_DIR)/samples: | $(BUILD)/share/mplc/samples/README.md
	$(call step,LN) ln -sfn ../../mplc/samples $@
