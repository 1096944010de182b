# The program with which the oracle tests compare our file index with an unpacked image.
$(BUILD)/tests/list_image: $(BUILD)/tests/oracle/list_image.o $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBRARIES) $(LDLIBS)

test-oracles: $(BUILD)/tests/list_image
