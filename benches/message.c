#include "message.h"

#include <err.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

/* Each message carries a slice of this pool, so making one costs no more than a copy. */
enum { SLICE_BITS = 18 };
static unsigned char pool[(1 << SLICE_BITS) + MESSAGE_BYTES];

void seed_messages(void)
{
    for (size_t i = 0; i < sizeof pool; i++)
        pool[i] = (unsigned char)random();
}

static const unsigned char *slice(uint64_t sender, uint64_t sequence)
{
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15;
    return pool + (((sender << 40) + sequence) * golden_ratio >> (64 - SLICE_BITS));
}

void compose(struct message *message, uint64_t sender, uint64_t sequence)
{
    message->sender = sender;
    message->sequence = sequence;
    memcpy(message->noise, slice(sender, sequence), sizeof message->noise);
}

void verify(const struct message *message, long length, uint64_t sender, uint64_t sequence)
{
    if (length != MESSAGE_BYTES || message->sender != sender || message->sequence != sequence ||
        memcmp(message->noise, slice(sender, sequence), sizeof message->noise) != 0)
        errx(1, "message %" PRIu64 " of client %" PRIu64 " is missing, out of order or damaged", sequence,
             sender);
}
