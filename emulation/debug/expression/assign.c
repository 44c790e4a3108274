#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "emulation/debug/expression/tree.h"
#include "emulation/refuse.h"

/* A fix8 is typed as it is shown, unless it is copied from another. */
static bool encode(const Value *target, const Value *source, const Machine *machine, int64_t *bits,
                   GError **error)
{
    const TypeKind kind = type_resolve(source->type)->kind;
    if (type_is_record(source->type) || kind == TYPE_VOID)
        return REFUSE(error, _("the new value must be a number or a pointer"));
    double number = value_is_scalar(source) ? value_number(source, machine) : source->address;
    if (type_resolve(target->type)->kind == TYPE_FLOAT) {
        const float real = (float)number;
        uint32_t pattern;
        memcpy(&pattern, &real, sizeof pattern);
        *bits = pattern;
        return true;
    }
    if (type_is_named(target->type, "fix8") && !type_is_named(source->type, "fix8"))
        number = round(number * VALUE_FIXED_POINT_ONE);
    if (type_is_named(target->type, "_Bool"))
        number = number != 0;
    const double range =
        ldexp(1, target->bit_width ? target->bit_width : 8 * (int)target->type->size);
    if (!(number >= -range / 2 && number < range)) {
        g_autofree char *type = type_describe(target->type);
        return REFUSE(error, _("this does not fit in %s"), type);
    }
    *bits = (int64_t)number;
    return true;
}

bool expression_assign(Session *session, const Frame *frame, const char *variable, const char *text,
                       GError **error)
{
    Machine *machine = session_machine(session);
    Value target, source;
    g_autoptr(Expression) left = expression_read(session, frame, variable, &target, error);
    g_autoptr(Expression) right =
        left ? expression_read(session, frame, text, &source, error) : NULL;
    if (!right)
        return false;
    const Local *local = left->root->operation == OP_LOCAL ? left->root->local : NULL;
    if (!value_is_scalar(&target) || (!local && !target.in_memory))
        return REFUSE(error, _("only a number or a pointer in a variable can be changed"));
    int64_t bits;
    if (!encode(&target, &source, machine, &bits, error))
        return false;
    if (local)
        return local_write(local, frame, machine, bits) ||
               REFUSE(error, _("the optimised code would not take a new “%s” here"), local->name);
    value_store(&target, machine, bits);
    return true;
}
