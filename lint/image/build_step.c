/* Examines the program that each RUN starts: its shell, or the first word of its JSON form. */
#include "lint/image/build_step.h"

enum { STAGE_PROGRAM_LIMIT = 50 }; /* different ones that are examined in a stage */

bool build_includes(const Dockerfile *dockerfile, const Stage *stage)
{
    return !dockerfile->syntax.faults.len && (stage->needed || !dockerfile->options.target.len);
}

static bool visit_step(Lint *lint, const BuildStep *step, SubjectVisitor *visit)
{
    Arena *a = lint->arena;
    Launch launch = {.role = "this RUN",
                     .at = step->command.at,
                     .known = true,
                     .shell_form = step->command.shell_form};
    VEC_PUSH(a, &launch.argv, step->command.argv.items[0]);
    LaunchSite site = launch_site(lint, step->image, &step->mounts);
    launch_examine(a, &site, &launch);
    if (launch.fault.kind == LAUNCH_FINE)
        return false;
    ImageSubject subject = {.image = step->image, .name = S("the stage"), .at = step->image->at};
    VEC_PUSH(a, &subject.launches, launch);
    visit(lint, &subject);
    return true;
}

void build_steps_visit(Lint *lint, const Dockerfile *dockerfile, SubjectVisitor *visit)
{
    VEC_EACH (stage, &dockerfile->stages) {
        if (!build_includes(dockerfile, *stage))
            continue;
        /* A program that one RUN could start, the next can too. */
        Map seen = {0};
        VEC_EACH (step, &(*stage)->steps)
            if (step->command.argv.len && seen.len < STAGE_PROGRAM_LIMIT &&
                map_add(lint->arena, &seen, step->command.argv.items[0]) &&
                visit_step(lint, step, visit))
                break;
    }
}
