/* The Neo Geo Pocket behind console.h: creating, resetting and restoring one. */
#include <glib/gi18n.h>
#include <string.h>

#include "emulation/cpu/disassembly.h"
#include "emulation/ngpc/inspect.h"
#include "emulation/ngpc/ngpc.h"

enum {
    YEAR_2000 = 946684800, /* what the calendar starts from until a saved game sets it */
};

static const Button button_order[] = {BUTTON_UP, BUTTON_DOWN, BUTTON_LEFT, BUTTON_RIGHT,
                                      BUTTON_A,  BUTTON_B,    BUTTON_START};

static void state_changed(Machine *machine)
{
    Ngpc *ngpc = (Ngpc *)machine;
    tlcs900_forget_loop(&ngpc->bus);
    ngpc->mixer.connected = false;
    ngpc_flash_map(ngpc);
    ngpc_screen_refresh(ngpc);
    ngpc_schedule_all(ngpc);
}

/* There is no reset button, so this is off and on again. Time, the player's fingers and the
 * cartridge's flash carry on. */
static void reset(Machine *machine)
{
    Ngpc *ngpc = (Ngpc *)machine;
    const uint64_t clock = ngpc->cpu.clock;
    memset((uint8_t *)ngpc + offsetof(Ngpc, cpu), 0, offsetof(Ngpc, buttons) - offsetof(Ngpc, cpu));
    ngpc->cpu.clock = clock;
    ngpc_bios_boot(ngpc);
    memset(ngpc->screen.picture, 0xFF, sizeof ngpc->screen.picture);
    state_changed(machine);
}

static MachineInfo describe(const NgpcCartridge *cartridge, bool colour)
{
    static const char *const chips[] = {"4 Mbit flash", "8 Mbit flash", "16 Mbit flash"};
    MachineInfo info = {
        .console = "ngpc",
        .has_wide_int = true,
        .model = colour ? "ngpc" : "ngp",
        .title = colour ? "Neo Geo Pocket Color" : "Neo Geo Pocket",
        .cartridge =
            cartridge->size > NGPC_CHIP_SIZE ? "32 Mbit flash" : chips[cartridge->chip_size >> 20],
        .width = NGPC_WIDTH,
        .height = NGPC_HEIGHT,
        .clock_rate = NGPC_CLOCK_RATE,
        .frame_clocks = NGPC_FRAME_CLOCKS,
        .lines = NGPC_LINES,
        .line_dots = NGPC_LINE_CLOCKS / NGPC_DOT_CLOCKS + 1,
        .vblank_line = NGPC_HEIGHT,
        .vblank_lines = NGPC_LINES - NGPC_HEIGHT,
        .sprites_per_line = NGPC_SPRITES,
        .pad_count = 1,
        .rom_chip_size = NGPC_CHIP_SIZE,
    };
    for (size_t i = 0; i < G_N_ELEMENTS(button_order); i++)
        info.buttons |= button_order[i];
    return info;
}

static Machine *create(const uint8_t *rom, size_t size, const char *model, GError **error)
{
    if (!ngpc_cartridge_check(rom, size, error))
        return NULL;
    Ngpc *ngpc = g_new0(Ngpc, 1);
    ngpc_cartridge_load(&ngpc->cartridge, rom, size);
    ngpc->colour =
        model ? g_str_equal(model, "ngpc") : rom[NGPC_HEADER_SYSTEM] >= NGPC_COLOUR_SYSTEM;
    ngpc->calendar = YEAR_2000;
    ngpc->machine = (Machine){
        .info = describe(&ngpc->cartridge, ngpc->colour),
        .picture = ngpc->screen.picture,
        .state = (uint8_t *)ngpc + offsetof(Ngpc, cpu),
        .state_size = sizeof *ngpc - offsetof(Ngpc, cpu),
    };
    ngpc_bios_build(ngpc->bios);
    ngpc_bus_connect(ngpc);
    ngpc_sound_connect(ngpc);
    reset(&ngpc->machine);
    return &ngpc->machine;
}

static void destroy(Machine *machine)
{
    Ngpc *ngpc = (Ngpc *)machine;
    g_free(ngpc->bus.decoded);
    g_free(ngpc->cartridge.rom);
    g_free(ngpc);
}

/* The BIOS copies the buttons into RAM as VBlank begins, which is when a frame ends. */
static void set_buttons(Machine *machine, G_GNUC_UNUSED uint32_t pad, uint16_t buttons)
{
    Ngpc *ngpc = (Ngpc *)machine;
    uint8_t pressed = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(button_order); i++)
        pressed |= (buttons & button_order[i] ? 1 : 0) << i;
    if (pressed != ngpc->buttons)
        ngpc->buttons = ngpc->ram[NGPC_PAD - NGPC_RAM] = pressed;
}

static MachinePosition position(const Machine *machine)
{
    const Ngpc *ngpc = (const Ngpc *)machine;
    const Tlcs900 *cpu = &ngpc->cpu;
    return (MachinePosition){
        .clock = cpu->clock,
        .frame = ngpc->system.next_vblank / NGPC_FRAME_CLOCKS,
        .line = ngpc_line_at(cpu->clock),
        .dot = cpu->clock % NGPC_LINE_CLOCKS / NGPC_DOT_CLOCKS,
        .pc = cpu->pc,
        .sp = tlcs900_get(cpu, TLCS900_XSP, 4) & TLCS900_ADDRESS_MASK,
        .cycle_clocks = 1U << cpu->gear,
        .waiting = ngpc_is_waiting(ngpc),
    };
}

static char *failure(const Machine *machine)
{
    if (!((const Ngpc *)machine)->system.watchdog_expired)
        return NULL;
    return g_strdup(_("The watchdog was not fed for a second, so the console has switched off"));
}

const Console ngpc_console = {
    .models = (const char *const[]){"ngpc", "ngp", NULL},
    .recognises = ngpc_cartridge_recognises,
    .create = create,
    .destroy = destroy,
    .run = {.reset = reset,
            .set_buttons = set_buttons,
            .run_until = ngpc_run_until,
            .position = position,
            .failure = failure},
    .snapshot = {.state_changed = state_changed,
                 .save_battery = ngpc_cartridge_save,
                 .load_battery = ngpc_cartridge_restore},
    .inspect =
        {
            .memory = ngpc_inspect_memory,
            .window = ngpc_inspect_window,
            .peek = ngpc_inspect_peek,
            .locate = ngpc_inspect_locate,
            .palette = ngpc_inspect_palette,
            .colour = ngpc_inspect_colour,
            .set_colour = ngpc_inspect_set_colour,
            .tile_bank = ngpc_inspect_tile_bank,
            .sprite = ngpc_inspect_sprite,
            .set_sprite = ngpc_inspect_set_sprite,
            .layer = ngpc_inspect_layer,
            .cell = ngpc_inspect_cell,
            .line_view = ngpc_inspect_line_view,
            .channel = ngpc_inspect_channel,
            .hardware_register = ngpc_inspect_register,
            .set_register = ngpc_set_register,
            .disassemble = tlcs900_disassemble,
        },
};
