/* The statec runtime: checking the bytes of a save, and finding records in it. */
#include "statec_load.h"

uint32_t statec_word_at(const unsigned char *bytes)
{
    uint32_t word = 0;
    for (unsigned i = 4; i-- > 0;) {
        word = word << 8 | bytes[i];
    }
    return word;
}

const unsigned char *statec_read_size(const unsigned char *at, size_t *size)
{
    *size = 0;
    do {
        *size = *size << 7 | (*at & 0x7FU);
    } while (*at++ > 0x7FU);
    return at;
}

StatecRecord statec_skip(StatecRecord at, const unsigned char *last)
{
    size_t depth = 0;
    do {
        size_t size = 0;
        if (statec_kind_of(at) == STATEC_END) {
            depth--;
            at++;
        } else if (last != NULL && last - at < STATEC_RECORD_HEADER) {
            return NULL;
        } else if (statec_is_group(at)) {
            depth++;
            at += STATEC_RECORD_HEADER;
        } else {
            at = statec_read_size(at + STATEC_RECORD_HEADER, &size);
        }
        if (last != NULL && depth > 0 && (at > last || size > (size_t)(last - at))) {
            return NULL;
        }
        at += size;
    } while (depth > 0);
    return at;
}

StatecRecord statec_open_save(const void *buffer, size_t size)
{
    const unsigned char *bytes = (const unsigned char *)buffer;
    const size_t least = STATEC_SAVE_HEADER + STATEC_RECORD_HEADER + 1 + STATEC_SAVE_CHECKSUM;
    if (bytes == NULL || size < least || statec_word_at(bytes) != STATEC_SAVE_MAGIC) {
        return NULL;
    }
    const uint32_t length = statec_word_at(bytes + 4);
    if (length < least || length > size) {
        return NULL;
    }
    const size_t checked = (size_t)length - STATEC_SAVE_CHECKSUM;
    const unsigned char *machine = bytes + STATEC_SAVE_HEADER;
    const unsigned char *end = bytes + checked;
    const bool is_sound = statec_crc32(bytes, checked) == statec_word_at(end) &&
                          *machine == STATEC_MACHINE && end[-1] == STATEC_END &&
                          statec_skip(machine, end - 1) == end;
    return is_sound ? machine : NULL;
}

/* The first record from here on whose type is this one, in the bits of the mask. */
static StatecRecord seek(StatecRecord at, unsigned mask, unsigned type)
{
    for (; statec_kind_of(at) != STATEC_END; at = statec_skip(at, NULL)) {
        if ((*at & mask) == type) {
            return at;
        }
    }
    return NULL;
}

StatecRecord statec_first(StatecRecord group, unsigned type)
{
    const unsigned mask = type == STATEC_STATE ? STATEC_KIND : ~STATEC_MARKS;
    return statec_is_group(group) ? seek(group + STATEC_RECORD_HEADER, mask, type) : NULL;
}

StatecRecord statec_following(StatecRecord record)
{
    return seek(statec_skip(record, NULL), ~STATEC_MARKS, *record & ~STATEC_MARKS);
}

unsigned statec_count(StatecRecord group, unsigned type)
{
    unsigned count = 0;
    for (StatecRecord at = statec_first(group, type); at != NULL; at = statec_following(at)) {
        count++;
    }
    return count;
}

StatecRecord statec_find(StatecRecord group, uint32_t key)
{
    if (!statec_is_group(group)) {
        return NULL;
    }
    for (StatecRecord at = group + STATEC_RECORD_HEADER; statec_kind_of(at) != STATEC_END;
         at = statec_skip(at, NULL)) {
        if (statec_key_of(at) == key) {
            return at;
        }
    }
    return NULL;
}

StatecRecord statec_find_row(const StatecLoader *load, StatecRecord rows, size_t index,
                             size_t count)
{
    const StatecRecord row = statec_find(rows, (uint32_t)index);
    if (row == NULL || (index == 0 && statec_find(rows, (uint32_t)count) != NULL)) {
        *load->migrated = true;
    }
    return row;
}
