#include <cartwright/unpack.h>

#include "asset_art.h"
#include "traits.h"

static u8 asset_table_bank;

/* For a project with assets, the build defines these two in their place. */
const AssetDesc *asset_table;
u8 asset_table_count;

#ifdef BANKS_ARE_FLAT
#define ENTRY(id) (asset_table + (id))
#define READ_POINTER(bank, pointer) (*(pointer))
#else
/* The 8-bit compilers multiply by six more slowly than this. */
#define ENTRY(id) ((const AssetDesc *)((const u8 *)asset_table + (((u16)(id)*2 + (id)) << 1)))
#define READ_POINTER(bank, pointer) ((const u8 *)far_data_read16(bank, pointer))
#endif

void asset_set_table(u8 bank, const AssetDesc *table, u8 count)
{
    asset_table_bank = bank;
    asset_table = table;
    asset_table_count = count;
}

u8 asset_get(u8 id, AssetDesc *out)
{
    if (!out || id >= asset_table_count)
        return 0;
    far_data_read(asset_table_bank, ENTRY(id), out, sizeof *out);
    return 1;
}

u8 asset_get_bank(u8 id)
{
    return id < asset_table_count ? far_data_read8(asset_table_bank, &ENTRY(id)->bank) : 0;
}

const u8 *asset_get_ptr(u8 id)
{
    if (id >= asset_table_count)
        return 0;
    return READ_POINTER(asset_table_bank, &ENTRY(id)->ptr);
}

u16 asset_get_len(u8 id)
{
    return id < asset_table_count ? far_data_read16(asset_table_bank, &ENTRY(id)->len) : 0;
}

/* ---- Reading in place ---- */

AssetDesc asset_now;

static u8 previous_bank;
static const u8 *cursor;

u8 asset_open(u8 id, u8 type)
{
    if (!asset_get(id, &asset_now) || (asset_now.type & ASSET_TYPE_MASK) != type)
        return 0;
    previous_bank = bank_enter(asset_now.bank);
    return 1;
}

void asset_close(void)
{
    bank_leave(previous_bank);
}

/* The unpackers and their buffer are only in games that need them. */
#ifdef CW_PACKED_ASSETS

#define IS_PACKED() (asset_now.type > ASSET_TYPE_MASK)

static u8 chunk[256];
static u16 chunk_size, chunk_used;

static u16 unpack(u8 *out, u16 capacity, const u8 *packed)
{
    return asset_now.type & ASSET_PACKED_RLE ? rle_unpack(out, capacity, packed)
                                             : zx0_unpack(out, capacity, packed);
}

static void unpack_chunk(void)
{
    chunk_size = unpack(chunk, sizeof chunk, cursor + 2);
    chunk_used = 0;
    cursor += 2 + *(const u16 *)cursor;
}

#endif

void asset_seek(const u8 *stream)
{
    cursor = stream;
#ifdef CW_PACKED_ASSETS
    chunk_used = chunk_size;
#endif
}

const u8 *asset_read(u16 size)
{
#ifdef CW_PACKED_ASSETS
    if (IS_PACKED()) {
        if (chunk_used == chunk_size)
            unpack_chunk();
        chunk_used += size;
        return chunk + (chunk_used - size);
    }
#endif
    cursor += size;
    return cursor - size;
}

/* ---- Loading ---- */

u8 asset_load_raw(u8 id, void *destination, u16 limit)
{
    AssetDesc asset;
    if (!asset_get(id, &asset))
        return 0;
#ifdef CW_PACKED_ASSETS
    if (asset.type > ASSET_TYPE_MASK && asset_open(id, ASSET_TYPE_RAW)) {
        limit = unpack(destination, limit, asset.ptr);
        asset_close();
        return limit != 0;
    }
#endif
    far_data_read(asset.bank, asset.ptr, destination, asset.len < limit ? asset.len : limit);
    return 1;
}

/* ---- For a console with tiles ---- */

#ifdef VRAM_QUEUE_DEFAULT
#include <cartwright/vram.h>

u16 asset_send_tiles(u16 address)
{
#ifdef CW_PACKED_ASSETS
    u16 sent = 0;

    if (IS_PACKED()) {
        for (cursor = asset_now.ptr; cursor != asset_now.ptr + asset_now.len; sent += chunk_size) {
            unpack_chunk();
            if (address != ASSET_NOWHERE)
                vram_write(address + sent, chunk, chunk_size);
        }
        return sent;
    }
#endif
    if (address != ASSET_NOWHERE)
        vram_write(address, asset_now.ptr, asset_now.len);
    return asset_now.len;
}

u8 asset_load_tiles(u8 id, u16 vram_address)
{
    if (!asset_open(id, ASSET_TYPE_TILES) &&
        (asset_now.type != ASSET_TYPE_RAW || !asset_open(id, ASSET_TYPE_RAW)))
        return 0;
    asset_send_tiles(vram_address);
    asset_close();
    return 1;
}

#endif
