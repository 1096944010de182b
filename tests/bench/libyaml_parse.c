/* The yardstick for reading YAML: libyaml's events for one file, and nothing done with them. */
#include <stdio.h>
#include <yaml.h>

int main(int argc, char **argv)
{
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    yaml_parser_t parser;
    if (!file || !yaml_parser_initialize(&parser))
        return 2;
    yaml_parser_set_input_file(&parser, file);
    for (yaml_event_t event; yaml_parser_parse(&parser, &event); yaml_event_delete(&event))
        if (event.type == YAML_STREAM_END_EVENT)
            return 0;
    return 2;
}
