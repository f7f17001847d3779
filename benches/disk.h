/* The disk's own sync rate: the most commits a second that one client could ever see. */
#ifndef DISK_H
#define DISK_H

#include "meter.h"

/* Times 4 KiB O_DIRECT | O_DSYNC writes over blocks written beforehand, in the current folder. */
struct figures measure_disk(double seconds);

/* Exits if the current folder is in memory, where a sync costs nothing. */
void require_real_disk(void);

#endif
