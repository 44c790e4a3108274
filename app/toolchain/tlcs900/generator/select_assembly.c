/* Inline assembly needs no list of what it changes: that is every register that it names. */
#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "app/toolchain/tlcs900/assembler/encode.h"
#include "app/toolchain/tlcs900/generator/selector.h"
#include "app/toolchain/tlcs900/generator/stages.h"

#define WORD_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_.@$'"

enum {
    MOST_OPERANDS = 8
};

typedef struct Assembly {
    Selector *selector;
    LLVMValueRef call;
    Operand operands[MOST_OPERANDS];
    uint32_t count;
    bool has_result;
    uint16_t reads, changes;
} Assembly;

static uint16_t changed_by(const char *word)
{
    const Argument *argument = argument_find(word);
    if (argument && argument->kind == ARGUMENT_REGISTER)
        return argument->code >= TLCS900_XWA ? 1U << (XWA + (argument->code - TLCS900_XWA) / 4) : 0;
    /* Calls, the block instructions and `mula` use registers that they do not name. */
    return g_regex_match_simple("^(cal[lr]|swi|(ld|cp)[id]r?w?|mula)$", word, 0, 0)
               ? CALL_CHANGES | 1 << XHL
               : 0;
}

static uint16_t find_changes(const char *text)
{
    uint16_t changes = 0;
    while (*(text += strcspn(text, WORD_CHARACTERS))) {
        g_autofree char *word = g_ascii_strdown(text, (gssize)strspn(text, WORD_CHARACTERS));
        changes |= changed_by(word);
        text += strlen(word);
    }
    return changes & ~(1U << XSP);
}

static Operand free_register(Assembly *assembly, uint8_t size)
{
    uint32_t reg = XWA;
    while (reg < XSP && assembly->changes & 1U << reg)
        reg++;
    if (reg > (size == 1 ? XHL : XIZ) || !size)
        return (Operand){0};
    assembly->changes |= 1U << reg;
    return operand_register(reg, size);
}

static Operand place_operand(Assembly *assembly, const char *constraint)
{
    if (g_str_equal(constraint, "=r") || g_str_equal(constraint, "=&r")) {
        assembly->has_result = true;
        return assembly->count ? (Operand){0} : free_register(assembly, ir_size(assembly->call));
    }
    const uint32_t index = assembly->count - assembly->has_result;
    if (index >= LLVMGetNumArgOperands(assembly->call))
        return (Operand){0};
    LLVMValueRef value = LLVMGetOperand(assembly->call, index);
    if (strpbrk(constraint, "in") && LLVMIsAConstant(value))
        return value_operand(assembly->selector, value, 4);
    const Operand reg = g_str_equal(constraint, "0")   ? assembly->operands[0]
                        : g_str_equal(constraint, "r") ? free_register(assembly, ir_size(value))
                                                       : (Operand){0};
    if (reg.kind) {
        value_copy(assembly->selector, reg, value, ir_size(value));
        assembly->reads |= 1U << reg.reg;
    }
    return reg;
}

static bool place_operands(Assembly *assembly, const char *constraints)
{
    g_auto(GStrv) list = g_strsplit(constraints, ",", -1);
    for (char **constraint = list; *constraint && **constraint != '~'; constraint++) {
        const Operand operand = place_operand(assembly, *constraint);
        if (!operand.kind || assembly->count == MOST_OPERANDS)
            return false;
        assembly->operands[assembly->count++] = operand;
    }
    return true;
}

/* The front end has made $0 of %0, and $$ of $. */
static const char *fill_in(const Assembly *assembly, const char *text)
{
    g_autoptr(GString) out = g_string_new(NULL);
    while (*text) {
        if (g_str_has_prefix(text, "${:uid}")) {
            g_string_append_printf(out, "%u", assembly->selector->translation->labels);
            text += strlen("${:uid}");
        } else if (*text == '$' && (uint32_t)g_ascii_digit_value(text[1]) < assembly->count) {
            write_operand(out, assembly->operands[text[1] - '0']);
            text += 2;
        } else {
            text += g_str_has_prefix(text, "$$");
            g_string_append_c(out, *text++);
        }
    }
    assembly->selector->translation->labels++;
    return g_intern_string(out->str);
}

void select_assembly(Selector *selector, LLVMValueRef call)
{
    g_auto(GStrv) strings = ir_assembly(call);
    const char *text = strings[0], *constraints = strings[1];

    finish_loads(selector, false);
    Assembly assembly = {selector, call, .changes = find_changes(text)};
    if (!place_operands(&assembly, constraints)) {
        translation_error(selector->translation, call,
                          _("inline assembly takes one \"=r\" or \"+r\", then \"r\" and \"i\", in "
                            "registers that it does not name"));
        fact_of(selector, call)->held = operand_number(0, 4);
        return;
    }
    Instruction *instruction =
        append(selector, instruction_new(OP_ASSEMBLY, 0, (Operand){0}, (Operand){0}));
    instruction->reads = assembly.reads;
    instruction->changes = assembly.changes;
    instruction->text = fill_in(&assembly, text);
    if (assembly.has_result)
        value_define(selector, call, assembly.operands[0]);
}
