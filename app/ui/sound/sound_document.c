#include "app/ui/sound/sound_document.h"

#include "app/assets/sound/effect.h"
#include "app/assets/sound/sample.h"
#include "app/assets/sound/song.h"
#include "app/ui/sound/sound_view.h"

enum {
    RECORDING_MAX_FILE_SIZE = 64 << 20,
};

typedef struct CwSoundDocumentPrivate {
    void *model;
    /* While the model gives `as_written`, the file keeps its author's own layout. */
    GBytes *as_read, *as_written;
} CwSoundDocumentPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(CwSoundDocument, cw_sound_document, CW_TYPE_ASSET_DOCUMENT)

static CwSoundDocumentPrivate *state_of(void *self)
{
    return cw_sound_document_get_instance_private(self);
}

void *cw_sound_document_model(void *self)
{
    return state_of(self)->model;
}

static void clear(void *self)
{
    CwSoundDocumentPrivate *state = state_of(self);
    g_clear_pointer(&state->model, CW_SOUND_DOCUMENT_GET_CLASS(self)->free_model);
    g_clear_pointer(&state->as_read, g_bytes_unref);
    g_clear_pointer(&state->as_written, g_bytes_unref);
}

static GBytes *serialise(void *self)
{
    const CwSoundDocumentClass *class = CW_SOUND_DOCUMENT_GET_CLASS(self);
    return class->serialise ? class->serialise(state_of(self)->model) : g_bytes_new(NULL, 0);
}

static bool load(CwAssetDocument *self, GBytes *bytes, GError **error)
{
    void *model = CW_SOUND_DOCUMENT_GET_CLASS(self)->parse(bytes, error);
    if (!model)
        return false;
    g_bytes_ref(bytes);
    clear(self);
    *state_of(self) = (CwSoundDocumentPrivate){model, bytes, NULL};
    state_of(self)->as_written = serialise(self);
    return true;
}

static GBytes *encode(CwDocument *self)
{
    g_autoptr(GBytes) bytes = serialise(self);
    return g_bytes_ref(g_bytes_equal(bytes, state_of(self)->as_written) ? state_of(self)->as_read
                                                                        : bytes);
}

static void cw_sound_document_finalize(GObject *object)
{
    clear(object);
    G_OBJECT_CLASS(cw_sound_document_parent_class)->finalize(object);
}

static void cw_sound_document_class_init(CwSoundDocumentClass *class)
{
    G_OBJECT_CLASS(class)->finalize = cw_sound_document_finalize;
    CW_DOCUMENT_CLASS(class)->size_limit = SOUND_MAX_FILE_SIZE;
    CW_DOCUMENT_CLASS(class)->encode = encode;
    CW_ASSET_DOCUMENT_CLASS(class)->load = load;
}

static void cw_sound_document_init(CwSoundDocument *self G_GNUC_UNUSED)
{
}

/* ---- The three kinds ---- */

typedef CwSoundDocument CwSongDocument, CwEffectDocument, CwSampleDocument;
typedef CwSoundDocumentClass CwSongDocumentClass, CwEffectDocumentClass, CwSampleDocumentClass;

G_DEFINE_FINAL_TYPE(CwSongDocument, cw_song_document, CW_TYPE_SOUND_DOCUMENT)
G_DEFINE_FINAL_TYPE(CwEffectDocument, cw_effect_document, CW_TYPE_SOUND_DOCUMENT)
G_DEFINE_FINAL_TYPE(CwSampleDocument, cw_sample_document, CW_TYPE_SOUND_DOCUMENT)

static void *parse_song(GBytes *bytes, GError **error)
{
    return song_parse(bytes, error);
}

static GBytes *serialise_song(const void *song)
{
    return song_serialise(song);
}

static void cw_song_document_class_init(CwSongDocumentClass *class)
{
    CW_DOCUMENT_CLASS(class)->create_view = song_view_new;
    class->parse = parse_song;
    class->serialise = serialise_song;
    class->free_model = (GDestroyNotify)song_free;
}

static void cw_song_document_init(CwSongDocument *self G_GNUC_UNUSED)
{
}

static void *parse_effect(GBytes *bytes, GError **error)
{
    return effect_parse(bytes, error);
}

static GBytes *serialise_effect(const void *effect)
{
    return effect_serialise(effect);
}

static void cw_effect_document_class_init(CwEffectDocumentClass *class)
{
    CW_DOCUMENT_CLASS(class)->create_view = effect_view_new;
    class->parse = parse_effect;
    class->serialise = serialise_effect;
    class->free_model = (GDestroyNotify)effect_free;
}

static void cw_effect_document_init(CwEffectDocument *self G_GNUC_UNUSED)
{
}

static void *parse_recording(GBytes *bytes, GError **error)
{
    return waveform_parse(bytes, error);
}

static void cw_sample_document_class_init(CwSampleDocumentClass *class)
{
    CW_DOCUMENT_CLASS(class)->size_limit = RECORDING_MAX_FILE_SIZE;
    CW_DOCUMENT_CLASS(class)->create_view = sample_view_new;
    class->parse = parse_recording;
    class->free_model = (GDestroyNotify)waveform_free;
}

static void cw_sample_document_init(CwSampleDocument *self G_GNUC_UNUSED)
{
}
