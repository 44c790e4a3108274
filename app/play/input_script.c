#include "app/play/input_script.h"

#include <glib/gi18n.h>
#include <string.h>

#include "app/play/script_lines.h"
#include "emulation/refuse.h"

typedef struct InputChange {
    uint64_t frame;
    Controls controls;
} InputChange;

struct InputScript {
    GArray *changes;
    uint32_t next;
    Controls held;
};

/* ---- Buttons ---- */

/* In the order of the Button bits. */
static const char *const button_names[] = {
    "UP", "DOWN", "LEFT", "RIGHT", "A", "B", "X", "Y", "L", "R", "SELECT", "START", NULL,
};

static uint16_t find_button(const char *name, GError **error)
{
    for (uint32_t bit = 0; button_names[bit]; bit++) {
        if (g_ascii_strcasecmp(name, button_names[bit]) == 0)
            return 1U << bit;
    }
    g_autofree char *names = g_strjoinv(" ", (char **)button_names);
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                _("“%s” is not a button; write - for none, or join any of these with +: %s"), name,
                names);
    return 0;
}

/* ---- Keys ---- */

#define KEY_PREFIX "KEY_"

/* The arrows have the Apple's codes. */
static const char *const key_names[] = {
    [8] = "LEFT",   [9] = "TAB",     [10] = "DOWN",   [11] = "UP",    [13] = "RETURN",
    [21] = "RIGHT", [27] = "ESCAPE", [' '] = "SPACE", ['+'] = "PLUS", [127] = "DELETE",
};

static char *name_key(uint8_t key)
{
    if (key_names[key])
        return g_strconcat(KEY_PREFIX, key_names[key], NULL);
    return key < ' ' ? g_strdup_printf(KEY_PREFIX "CTRL_%c", key + '@')
                     : g_strdup_printf("'%c'", key);
}

static bool names_key(const char *name)
{
    return *name == '\'' || g_ascii_strncasecmp(name, KEY_PREFIX, strlen(KEY_PREFIX)) == 0;
}

static uint8_t find_key(const char *name, GError **error)
{
    if (strlen(name) == 3 && name[0] == '\'' && g_ascii_isprint(name[1]) && name[2] == '\'')
        return name[1];
    for (uint32_t key = 1; key < G_N_ELEMENTS(key_names); key++) {
        g_autofree char *known = name_key(key);
        if (g_ascii_strcasecmp(name, known) == 0)
            return key;
    }
    g_set_error(error, G_IO_ERROR, G_IO_ERROR_INVALID_DATA,
                _("“%s” is not a key; write a character as 'w', or one of: %s"), name,
                "KEY_LEFT KEY_RIGHT KEY_UP KEY_DOWN KEY_RETURN KEY_ESCAPE KEY_TAB KEY_DELETE "
                "KEY_SPACE KEY_PLUS KEY_CTRL_A");
    return 0;
}

/* ---- Both ---- */

char *controls_format(Controls controls)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_null_terminated(0, NULL, true);
    g_autofree char *key = controls.key ? name_key(controls.key) : NULL;
    for (uint32_t bit = 0; button_names[bit]; bit++) {
        if (controls.buttons & 1U << bit)
            g_ptr_array_add(names, (char *)button_names[bit]);
    }
    if (key)
        g_ptr_array_add(names, key);
    return names->len ? g_strjoinv("+", (char **)names->pdata) : g_strdup("-");
}

static bool add_control(Controls *controls, const char *name, GError **error)
{
    if (!names_key(name)) {
        const uint16_t button = find_button(name, error);
        controls->buttons |= button;
        return button;
    }
    if (controls->key)
        return REFUSE(error, _("“%s” is a second key, but a keyboard tells of only one at a time"),
                      name);
    controls->key = find_key(name, error);
    return controls->key;
}

bool controls_parse(const char *text, Controls *controls, GError **error)
{
    *controls = (Controls){0};
    if (g_str_equal(text, "-"))
        return true;
    if (!*text)
        return find_button(text, error);
    g_auto(GStrv) names = g_strsplit(text, "+", -1);
    for (char **name = names; *name; name++) {
        if (!add_control(controls, g_strstrip(*name), error))
            return false;
    }
    return true;
}

void controls_apply(Controls controls, Machine *machine)
{
    machine_set_buttons(machine, 0, controls.buttons);
    machine_set_key(machine, controls.key);
}

/* ---- Files ---- */

static bool read_change(char *line, uint32_t number G_GNUC_UNUSED, void *data, GError **error)
{
    GArray *changes = data;
    InputChange change;
    if (!script_take_number(&line, G_MAXUINT32, &change.frame, error) ||
        !controls_parse(line, &change.controls, error))
        return false;
    const InputChange *last =
        changes->len > 0 ? &g_array_index(changes, InputChange, changes->len - 1) : NULL;
    if (last && change.frame <= last->frame)
        return REFUSE(error, _("frames must rise from line to line, but %u follows %u"),
                      (uint32_t)change.frame, (uint32_t)last->frame);
    g_array_append_val(changes, change);
    return true;
}

InputScript *input_script_load(const char *path, GError **error)
{
    g_autoptr(InputScript) script = g_new0(InputScript, 1);
    script->changes = g_array_new(false, false, sizeof(InputChange));
    return script_read(path, read_change, script->changes, error) ? g_steal_pointer(&script) : NULL;
}

void input_script_free(InputScript *script)
{
    g_array_unref(script->changes);
    g_free(script);
}

Controls input_script_controls(InputScript *script, uint64_t frame)
{
    if (!script)
        return (Controls){0};
    for (; script->next < script->changes->len; script->next++) {
        const InputChange *change = &g_array_index(script->changes, InputChange, script->next);
        if (change->frame > frame)
            break;
        script->held = change->controls;
    }
    return script->held;
}
