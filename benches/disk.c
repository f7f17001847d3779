#include "disk.h"

#include <err.h>
#include <fcntl.h>
#include <linux/magic.h>
#include <stdlib.h>
#include <sys/vfs.h>
#include <unistd.h>

enum { BLOCK_BYTES = 4096, FILE_BYTES = 16 << 20 };

static _Alignas(BLOCK_BYTES) unsigned char noise[FILE_BYTES];

static void write_at(int file, size_t offset, size_t length)
{
    if (pwrite(file, noise + offset, length, offset) != (ssize_t)length)
        err(1, "cannot write to the disk");
}

static int prewritten_file(void)
{
    int file = open("disk-probe", O_CREAT | O_WRONLY | O_DIRECT | O_DSYNC | O_CLOEXEC, 0600);
    if (file < 0)
        err(1, "cannot create a file for O_DIRECT writes");
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (unsigned char)random();
    write_at(file, 0, FILE_BYTES);
    if (fsync(file) != 0)
        err(1, "cannot sync the disk");
    return file;
}

struct figures measure_disk(double seconds)
{
    static int file = -1;
    struct meter meter;

    if (file < 0)
        file = prewritten_file();
    meter_start(&meter);
    do {
        write_at(file, meter.steps * BLOCK_BYTES % FILE_BYTES, BLOCK_BYTES);
        meter_step(&meter, 1);
    } while (meter_seconds(&meter) < seconds);
    return meter_figures(&meter, 1);
}

void require_real_disk(void)
{
    struct statfs folder;
    if (statfs(".", &folder) != 0)
        err(1, "cannot examine the data folder");
    if (folder.f_type == TMPFS_MAGIC || folder.f_type == RAMFS_MAGIC)
        errx(1, "the data folder is in memory. Set CARGO_TARGET_DIR to a folder on a disk");
}
