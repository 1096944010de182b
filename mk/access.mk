# The program with which the oracle tests put questions of access to us and to an API server.
$(BUILD)/tests/can_i: $(BUILD)/tests/oracle/can_i.o $(LIBRARY)
	$(LINK) -o $@ $^ $(LIBRARIES) $(LDLIBS)

test-oracles: $(BUILD)/tests/can_i
