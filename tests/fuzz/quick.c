/* Feeds each target its seeds with a few seeded changes. It finds most under the sanitizers. */
#include <string.h>

#include "tests/fuzz/fuzz.h"

static void change(GByteArray *input, GRand *random)
{
    static const char *const awkward[] = {"\n",         "0",  "-1", "255",  "65536",
                                          "4294967296", "\"", "(",  "\xFF", " "};
    const uint32_t at = g_rand_int_range(random, 0, (int32_t)input->len);
    const uint32_t length = g_rand_int_range(random, 1, (int32_t)MIN(input->len - at, 16) + 1);
    const uint32_t from = g_rand_int_range(random, 0, (int32_t)(input->len - length) + 1);
    const char *text = awkward[g_rand_int_range(random, 0, G_N_ELEMENTS(awkward))];
    switch (g_rand_int_range(random, 0, 8)) {
    case 0: g_byte_array_remove_range(input, at, length); break;
    case 1: memmove(input->data + at, input->data + from, length); break;
    case 2:
    case 3: g_array_insert_vals((GArray *)input, at, text, strlen(text)); break;
    case 4: input->data[at] = g_rand_int(random); break;
    default: input->data[at] ^= 1U << g_rand_int_range(random, 0, 8);
    }
}

static void test_target(const void *data)
{
    const FuzzTarget *target = data;
    g_autoptr(GPtrArray) seeds = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    target->gather(target, seeds);
    g_assert_cmpuint(seeds->len, >, 0);
    target->feed(target, (const uint8_t[1]){0}, 0);
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    for (uint32_t round = 0; round < target->quick_rounds; round++) {
        g_autoptr(GByteArray) input =
            g_bytes_unref_to_array(g_bytes_ref(seeds->pdata[round % seeds->len]));
        for (uint32_t changes = round % 5; changes > 0 && input->len > 0; changes--)
            change(input, random);
        target->feed(target, input->data, input->len);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (const FuzzTarget *const *list = fuzz_targets; *list; list++) {
        for (const FuzzTarget *target = *list; target->name; target++) {
            g_autofree char *path = g_strconcat("/fuzz/", target->name, NULL);
            g_test_add_data_func(path, target, test_target);
        }
    }
    return g_test_run();
}
