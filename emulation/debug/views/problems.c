#include "emulation/debug/views/problems.h"

#include "emulation/debug/views/whereabouts.h"

static void write_hazards(Session *session, JsonBuilder *json)
{
    const Hazards *hazards = session_observer(session, &hazards_observer);
    view_begin_array(json, "hazards");
    for (uint32_t i = 0; i < hazards_count(hazards); i++) {
        const Hazard *hazard = hazards_get(hazards, i);
        g_autofree char *cause = hazard_cause(hazard);
        view_begin_object(json, NULL);
        view_put_string(json, "kind", hazard_kind_name(hazard->kind));
        view_put_whereabouts(json, &hazard->where);
        view_put_int(json, "pc", hazard->where.pc);
        view_put_int(json, "count", (int64_t)hazard->count);
        view_put_int(json, "first_frame", (int64_t)hazard->first_frame);
        view_put_int(json, "last_frame", (int64_t)hazard->last_frame);
        view_put_string(json, "cause", cause);
        view_put_string(json, "fix", hazard_fix(hazard));
        json_builder_end_object(json);
    }
    json_builder_end_array(json);
}

const View hazards_view = {"hazards", {&hazards_observer}, write_hazards};
