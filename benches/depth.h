/* Workload D: what each way of choosing a message costs on a shallow queue and on a deep one. */
#ifndef DEPTH_H
#define DEPTH_H

/* Fills the queues, measures, and prints a table. Exits if a get returns the wrong message. */
void report_depth(int depth, int rounds, double seconds);

#endif
