#include "emulation/debug/hazards.h"

#include <glib/gi18n.h>

static const struct {
    const char *name, *title, *fix;
} kinds[HAZARD_KINDS] = {
    [HAZARD_VRAM_WHILE_DRAWING] = {"vram-while-drawing", N_("VRAM used while drawing"),
                                   N_("Queue the write with a vram_queue_ call, or do it in VBlank "
                                      "or with the display off.")},
    [HAZARD_OAM_WHILE_DRAWING] =
        {"oam-while-drawing", N_("OAM used while drawing"),
         N_("Change sprites with the sprite_ calls, and send them with sprite_flush_oam().")},
    [HAZARD_PALETTE_WHILE_DRAWING] =
        {"palette-while-drawing", N_("Palette used while drawing"),
         N_("Change colours straight after system_wait_vblank(), or with the display off.")},
    [HAZARD_LCD_OFF_OUTSIDE_VBLANK] = {"lcd-off-outside-vblank",
                                       N_("LCD switched off outside VBlank"),
                                       N_("Wait for VBlank before switching the display off.")},
    [HAZARD_VBLANK_OVERRUN] = {"vblank-overrun", N_("VBlank work overran"),
                               N_("Write less in each VBlank: spread it over several frames, or "
                                  "switch the display off.")},
    [HAZARD_STACK_OVERFLOW] = {"stack-overflow", N_("Stack ran into data"),
                               N_("Make large local arrays static, and avoid deep recursion.")},
    [HAZARD_UNINITIALISED_READ] =
        {"uninitialised-read", N_("RAM read before it was written"),
         N_("Give it a value first, and check the index or pointer that led there.")},
    [HAZARD_EXECUTING_DATA] = {"executing-data", N_("Data run as code"),
                               N_("Check the function pointer, and look for an array overrun that "
                                  "changed it or the stack.")},
    [HAZARD_ILLEGAL_OPCODE] =
        {"illegal-opcode", N_("Illegal opcode"),
         N_("Look for a bad function pointer, a damaged stack or the wrong bank.")},
    [HAZARD_CODE_UNMAPPED] =
        {"code-unmapped", N_("Running code switched out"),
         N_("Switch banks only from bank 0, or reach the other bank with a far_ call.")},
    [HAZARD_ROM_WRITE] = {"rom-write", N_("Stray write to ROM"),
                          N_("Look for a null or stale pointer, or for const data being changed.")},
    [HAZARD_SPRITES_DROPPED] =
        {"sprites-dropped", N_("Sprites dropped"),
         N_("Put fewer sprites on one line, or rotate their order so that they flicker instead.")},
    [HAZARD_WATCHDOG_STARVED] =
        {"watchdog-starved", N_("Watchdog starved"),
         N_("Leave the VBlank interrupt on, or feed the watchdog inside the long loop.")},
    [HAZARD_DMA_IN_VBLANK] =
        {"dma-in-vblank", N_("DMA active in VBlank"),
         N_("Stop every channel as VBlank begins, and arm it again when the VBlank work is done.")},
    [HAZARD_INPUT_READ_TWICE] =
        {"input-read-twice", N_("Input read twice in a frame"),
         N_("Read the buttons once, straight after waiting for VBlank, and use that copy.")},
    [HAZARD_VRAM_QUEUE_OVERFLOW] =
        {"vram-queue-overflow", N_("VRAM queue overflowed"),
         N_("Queue less in one frame: ask vram_get_queue_free() first.")},
    [HAZARD_ENTITY_POOL_FULL] = {"entity-pool-full", N_("Entity pool full"),
                                 N_("Destroy entities that are done with, or raise ENTITY_MAX.")},
    [HAZARD_ASSET_SHORTAGE] =
        {"asset-shortage", N_("No room for art"),
         N_("Use less art in one scene, let assets share palettes, or call asset_unload_all().")},
    [HAZARD_DMC_MISALIGNED] = {"dmc-misaligned", N_("DMC sample misplaced"),
                               N_("Declare the sample __aligned(64), in bank 0.")},
    [HAZARD_ASSERTION_FAILED] = {"assertion-failed", N_("Assertion failed"),
                                 N_("The trace log shows what led up to it.")},
};

const char *hazard_kind_name(HazardKind kind)
{
    return kinds[kind].name;
}

bool hazard_kind_parse(const char *name, HazardKind *kind)
{
    for (HazardKind candidate = 0; candidate < HAZARD_KINDS; candidate++) {
        if (g_ascii_strcasecmp(name, kinds[candidate].name) == 0) {
            *kind = candidate;
            return true;
        }
    }
    return false;
}

const char *hazard_kind_title(HazardKind kind)
{
    return _(kinds[kind].title);
}

const char *hazard_fix(const Hazard *hazard)
{
    if (hazard->kind == HAZARD_VRAM_QUEUE_OVERFLOW && hazard->value == HAZARD_QUEUE_OF_COMMANDS)
        return _("Queue fewer commands in one frame: ask ngpc_vramq_pending() first, or raise "
                 "VRAMQ_MAX_CMDS.");
    return _(kinds[hazard->kind].fix);
}

static char *describe_subject(const Hazard *hazard)
{
    if (!hazard->subject)
        return g_strdup_printf("$%04X", hazard->address);
    return g_strdup_printf("%s ($%04X)", hazard->subject->name, hazard->address);
}

static const char *describe_shortage(uint32_t lack)
{
    enum {
        LACKS_TILES = 1,
        LACKS_PALETTES = 2
    }; /* the library's ASSET_LACKS_ numbers */
    switch (lack) {
    case LACKS_TILES: return _("The scene has too few tiles left, so the art was not loaded");
    case LACKS_PALETTES:
        return _("The scene has too few palettes left, so the art has the wrong colours");
    default: return _("The scene already has ASSET_LOADED_MAX assets, so the art was not loaded");
    }
}

char *hazard_cause(const Hazard *hazard)
{
    g_autofree char *subject = describe_subject(hazard);
    const uint32_t value = hazard->value;
    switch (hazard->kind) {
    case HAZARD_VRAM_WHILE_DRAWING:
        return g_strdup_printf(_("VRAM was used while line %u was being drawn, so the data is lost "
                                 "or the picture is disturbed"),
                               value);
    case HAZARD_OAM_WHILE_DRAWING:
        return g_strdup_printf(
            _("OAM was used while line %u was being drawn, so sprites are lost or garbled"), value);
    case HAZARD_PALETTE_WHILE_DRAWING:
        return g_strdup_printf(_("A palette was used while line %u was being drawn, so the colour "
                                 "is lost or the picture is disturbed"),
                               value);
    case HAZARD_LCD_OFF_OUTSIDE_VBLANK:
        return g_strdup_printf(_("The display was switched off while line %u was being drawn, "
                                 "which tears the picture and can damage an LCD"),
                               value);
    case HAZARD_VBLANK_OVERRUN:
        return g_strdup_printf(_("Writes to video memory that began in VBlank were still going on "
                                 "when line %u was drawn"),
                               value);
    case HAZARD_STACK_OVERFLOW:
        return value ? g_strdup_printf(_("The stack grew down into the variables, as far as %s"),
                                       subject)
                     : g_strdup(_("The processor’s stack filled up and wrapped round over itself"));
    case HAZARD_UNINITIALISED_READ:
        return g_strdup_printf(
            _("%s was read before anything was written there, and on a real console it is random"),
            subject);
    case HAZARD_EXECUTING_DATA:
        return hazard->address
                   ? g_strdup_printf(_("The game jumped to %s, which is not code"), subject)
                   : g_strdup(_("A null function pointer was called"));
    case HAZARD_ILLEGAL_OPCODE:
        return g_strdup_printf(_("The byte $%02X at %s is not an instruction"), value, subject);
    case HAZARD_CODE_UNMAPPED:
        return g_strdup_printf(_("A bank switch took %s out of view while it was running"),
                               subject);
    case HAZARD_ROM_WRITE:
        return g_strdup_printf(_("There was a write to %s, which is ROM"), subject);
    case HAZARD_SPRITES_DROPPED:
        return g_strdup_printf(_("Line %u has more sprites than the %u that the console can draw"),
                               hazard->address, value);
    case HAZARD_WATCHDOG_STARVED:
        return g_strdup_printf(_("The watchdog was not fed for %u ms, and a console that is left "
                                 "like that switches off"),
                               value);
    case HAZARD_DMA_IN_VBLANK:
        return g_strdup_printf(
            _("DMA channel %u was left running in VBlank, which can switch a console off"), value);
    case HAZARD_INPUT_READ_TWICE:
        return g_strdup(
            _("The buttons were read again in the same frame, so a press can be missed"));
    case HAZARD_VRAM_QUEUE_OVERFLOW:
        return g_strdup(_("The VRAM queue had no room, so the write was dropped"));
    case HAZARD_ENTITY_POOL_FULL:
        return g_strdup(_("The entity pool had no free slot, so nothing was created"));
    case HAZARD_ASSET_SHORTAGE: return g_strdup(describe_shortage(value));
    case HAZARD_DMC_MISALIGNED:
        return value
                   ? g_strdup_printf(_("The sample at %s, of %u bytes, runs off the end of memory"),
                                     subject, value)
                   : g_strdup_printf(_("The sample at %s does not start at a multiple of 64 from "
                                       "$C000, so other bytes are played"),
                                     subject);
    default: return g_strdup_printf(_("An assertion failed, with code %u"), value);
    }
}

char *hazard_describe(const Hazard *hazard)
{
    g_autofree char *where = whereabouts_describe(&hazard->where);
    g_autofree char *cause = hazard_cause(hazard);
    return g_strdup_printf("%s: %s", where, cause);
}
