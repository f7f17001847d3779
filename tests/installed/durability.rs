//! What is acknowledged is kept, whatever befalls the processes or the disk.

use crate::programs::{cases, run_with_queue};
use crate::support::Sandbox;

/// Segments of 1 MiB, so that a short run reuses and compacts many.
const CREATE: &str = "crtmqm -q -lf 256 QM1";

fn run_with_small_segments(command: &str) {
    Sandbox::new().run(&format!("{CREATE} && echo 'DEFINE QLOCAL(Q)' | runmqsc && {command}")).succeeds();
}

/// The mount is private, so the sandbox cannot see the queue manager: it ends with its PID namespace.
fn run_on_a_small_disk(command: &str) {
    let sandbox = Sandbox::new();
    sandbox.write(
        "script",
        format!("mkdir data && mount -t tmpfs -o size=20m tmpfs data && {CREATE} && {command}"),
    );
    let as_root = if rustix::process::geteuid().is_root() { "" } else { "--map-root-user" };
    sandbox.run(&format!("unshare {as_root} --mount --pid --kill-child sh script")).succeeds();
}

cases! { killing, run_with_small_segments:
    nothing_acknowledged_is_lost_or_repeated
    nothing_acknowledged_is_lost_or_repeated_on_the_fastpath
}

cases! { syncing, run_with_queue:
    nobody_hears_of_persistent_work_until_it_is_on_disk
    a_failed_write_stops_the_queue_manager_and_spares_its_host
}

cases! { storing, run_with_queue:
    space_is_reclaimed_around_old_messages
    more_non_persistent_data_than_the_cache_holds_comes_back
    a_flipped_bit_in_a_body_is_named_and_never_served
    a_flipped_bit_in_a_record_is_named_and_stops_the_start
}

cases! { full_disk, run_on_a_small_disk:
    a_full_disk_refuses_puts_loses_nothing_and_can_be_drained
    a_unit_of_work_that_fills_the_disk_can_end_either_way
    non_persistent_messages_that_fill_the_disk_can_be_drained
}
