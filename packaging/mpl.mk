# GNU make's rules for MPL: `include mpl.mk`. Options go in MPLFLAGS.

MPLC ?= mplc
LINK.o = $(MPLC) $(LDFLAGS)

%.o: %.m
	$(MPLC) $(MPLFLAGS) $(CPPFLAGS) -c $< -o $@

# In this order, so that `prog: prog.o other.o` does not compile prog.m a second time.
%: %.o
	$(LINK.o) $^ $(LDLIBS) -o $@

%: %.m
	$(MPLC) $(MPLFLAGS) $(CPPFLAGS) $(LDFLAGS) $^ $(LDLIBS) -o $@
