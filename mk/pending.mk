# Inside the archive, a weak stand-in could be found before the real definition. Goes with that file.
OBJECTS := $(filter-out %/zz_pending.o,$(OBJECTS))
LDLIBS += $(BUILD)/src/run/zz_pending.o $(LIBRARY) $(LIBRARIES)
