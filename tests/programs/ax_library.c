/* A monitor's library, whose ax_reg does what the program has put in `registrar`. */
#include <xa.h>

int (*registrar)(int, void *, long);

int ax_reg(int rmid, XID *xid, long flags) { return registrar(rmid, xid, flags); }
