/* The SNES behind machine.h. */
#include "emulation/cpu/disassembly.h"
#include "emulation/snes/inspect.h"

enum {
    POWER_ON_CLOCKS = 186, /* before the first instruction */
    ALL_BUTTONS = 2 * BUTTON_START - 1,
};

static void state_changed(Machine *machine)
{
    Snes *snes = (Snes *)machine;
    snes_restart_trials(snes);
    snes->transfer = (SnesTransfer){0};
    snes->instruction_pc = wdc65816_pc(&snes->state.cpu);
    snes_bus_set_speeds(snes);
    snes_timing_attend(snes);
    snes_ppu_state_changed(snes);
    snes_apu_state_changed(&snes->apu);
}

static void start_cpu(Snes *snes)
{
    wdc65816_reset(&snes->state.cpu, snes_bus_peek(snes, WDC65816_RESET_VECTOR) |
                                         snes_bus_peek(snes, WDC65816_RESET_VECTOR + 1) << 8);
    state_changed(&snes->machine);
}

/* The memories stay as they are, and the raster runs on. */
static void reset(Machine *machine)
{
    Snes *snes = (Snes *)machine;
    snes->state.ppu.setup.registers[SNES_INIDISP] = INIDISP_BLANK;
    snes->state.ppu.setup.registers[SNES_SETINI] = 0;
    snes_io_reset(snes);
    snes_dma_reset(snes);
    snes_apu_reset(&snes->apu, snes->state.clock);
    start_cpu(snes);
}

static MachineInfo describe(const Snes *snes)
{
    const uint16_t lines = snes->pal ? 312 : 262;
    return (MachineInfo){
        .console = "snes",
        .model = snes->pal ? "snes-pal" : "snes",
        .title = snes->pal ? "SNES (PAL)" : "SNES (NTSC)",
        .cartridge = snes->cartridge.name,
        .width = SNES_WIDTH,
        .height = SNES_HEIGHT,
        .clock_rate = snes->pal ? 21281370 : 21477273,
        .frame_clocks = lines * SNES_LINE_CLOCKS,
        .lines = lines,
        .line_dots = SNES_LINE_DOTS,
        .picture_dot = SNES_PICTURE_DOT,
        .vblank_line = SNES_VBLANK_LINE,
        .vblank_lines = lines - SNES_VBLANK_LINE,
        .sprites_per_line = SNES_LINE_SPRITES,
        .sprite_tiles_per_line = SNES_LINE_SLIVERS,
        .pad_count = MACHINE_PADS,
        .buttons = ALL_BUTTONS,
    };
}

static Machine *create(const uint8_t *rom, size_t size, const char *model, GError **error)
{
    SnesCartridge cartridge;
    if (!snes_image_load(rom, size, &cartridge, error))
        return NULL;
    Snes *snes = g_aligned_alloc0(1, sizeof *snes + cartridge.ram_size, _Alignof(Snes));
    snes->pal = model ? g_str_equal(model, "snes-pal") : cartridge.pal;
    snes->cartridge = cartridge;
    snes->machine.info = describe(snes);
    snes->machine.picture = (uint32_t *)snes->screen.picture;
    snes->machine.state = &snes->state;
    snes->machine.state_size = sizeof snes->state + cartridge.ram_size;
    G_STATIC_ASSERT(offsetof(Snes, cartridge_ram) == offsetof(Snes, state) + sizeof(SnesState));

    snes_bus_map(snes);
    snes_io_power_on(snes);
    snes_dma_power_on(snes);
    snes_ppu_power_on(snes);
    snes_timing_power_on(snes);
    snes_apu_power(&snes->apu, &snes->state.apu, &snes->machine);
    snes->state.clock = POWER_ON_CLOCKS;
    start_cpu(snes);
    return &snes->machine;
}

static void destroy(Machine *machine)
{
    g_free(((Snes *)machine)->cartridge.rom);
    g_aligned_free(machine);
}

static void set_buttons(Machine *machine, uint32_t pad, uint16_t buttons)
{
    snes_io_set_buttons((Snes *)machine, pad, buttons);
}

static MachineStop run_until(Machine *machine, uint64_t clock)
{
    return snes_run_until((Snes *)machine, clock);
}

static MachinePosition position(const Machine *machine)
{
    const Snes *snes = (const Snes *)machine;
    const SnesState *state = &snes->state;
    const bool fast = state->io.registers[SNES_MEMSEL] & MEMSEL_FAST;
    return (MachinePosition){
        .clock = state->clock,
        .frame = state->timing.frame,
        .line = state->timing.line,
        .dot = snes_timing_dot(snes),
        .pc = snes_usual_address(snes, wdc65816_pc(&state->cpu)),
        .sp = state->cpu.s,
        .cycle_clocks = fast ? SNES_FAST_CYCLE : SNES_SLOW_CYCLE,
        .waiting = snes_is_held(snes),
    };
}

static uint32_t battery_size(const Snes *snes)
{
    return snes->cartridge.battery ? snes->cartridge.ram_size : 0;
}

static GBytes *save_battery(const Machine *machine, int64_t now G_GNUC_UNUSED)
{
    const Snes *snes = (const Snes *)machine;
    return battery_size(snes) ? g_bytes_new(snes->cartridge_ram, battery_size(snes)) : NULL;
}

static bool load_battery(Machine *machine, GBytes *saved, int64_t now G_GNUC_UNUSED, GError **error)
{
    Snes *snes = (Snes *)machine;
    return console_load_battery(snes->cartridge_ram, battery_size(snes), saved, error);
}

const Console snes_console = {
    .models = (const char *const[]){"snes", "snes-pal", NULL},
    .recognises = snes_image_recognise,
    .create = create,
    .destroy = destroy,
    .run = {reset, set_buttons, run_until, position, .full_picture = snes_ppu_full_picture},
    .snapshot = {state_changed, save_battery, load_battery},
    .inspect =
        {
            .memory = snes_inspect_memory,
            .window = snes_inspect_window,
            .peek = snes_inspect_peek,
            .locate = snes_inspect_locate,
            .palette = snes_inspect_palette,
            .colour = snes_inspect_colour,
            .set_colour = snes_inspect_set_colour,
            .tile_bank = snes_inspect_tile_bank,
            .sprite = snes_inspect_sprite,
            .set_sprite = snes_inspect_set_sprite,
            .layer = snes_inspect_layer,
            .cell = snes_inspect_cell,
            .line_view = snes_inspect_line_view,
            .line_path = snes_inspect_line_path,
            .pixel = snes_inspect_pixel,
            .channel = snes_inspect_channel,
            .hardware_register = snes_inspect_register,
            .set_register = snes_set_register,
            .disassemble = wdc65816_disassemble,
            .code_mode = snes_inspect_code_mode,
        },
};
