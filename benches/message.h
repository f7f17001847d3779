/* Messages of random bytes that a receiver can check in full with one memcmp. */
#ifndef MESSAGE_H
#define MESSAGE_H

#include <stdint.h>

enum { MESSAGE_BYTES = 2048 };

struct message {
    uint64_t sender;
    uint64_t sequence;
    unsigned char noise[MESSAGE_BYTES - 2 * sizeof(uint64_t)];
};

/* Call once, before forking the clients. */
void seed_messages(void);

void compose(struct message *message, uint64_t sender, uint64_t sequence);

/* Exits unless the message is exactly what `compose` made for this sender and sequence. */
void verify(const struct message *message, long length, uint64_t sender, uint64_t sequence);

#endif
