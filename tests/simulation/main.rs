//! The engine and the file store on a simulated disk. A failure prints the seed that replays it.

mod branches;
mod calls;
mod disk;
mod machine;
mod workload;

use carteiro::mqi::constants::*;
use carteiro::store::disk::Disk;
use carteiro::store::{Store, StoreError};

use calls::INSPECTOR;
use disk::SimulatedDisk;
use machine::{Machine, SEGMENT_BYTES};
use workload::{QUEUES, Workload};

fn new_queue_manager(seed: u64) -> (SimulatedDisk, Machine) {
    let disk = SimulatedDisk::new(seed);
    machine::create(&disk, seed);
    let mut machine = boot(&disk, seed).unwrap();
    QUEUES.iter().for_each(|queue| machine.define(queue));
    (disk, machine)
}

fn boot(disk: &SimulatedDisk, seed: u64) -> Result<Machine, StoreError> {
    Machine::boot(disk, seed).map(|mut machine| {
        machine.connect(INSPECTOR);
        machine
    })
}

/// Puts numbered messages until `count` are there or one is refused, and says how many went.
fn put_many(machine: &mut Machine, queue: &str, count: u64, length: usize) -> u64 {
    let hobj = machine.open(INSPECTOR, queue);
    let put = |number: &u64| {
        let data = calls::data(*number, length);
        let outcome = machine.call(INSPECTOR, calls::put(hobj, MQPMO_NONE, &data), data);
        outcome.map_err(|failure| assert_eq!(failure.reason, MQRC_RESOURCE_PROBLEM)).is_ok()
    };
    (0..count).take_while(put).count() as u64
}

fn numbers(machine: &mut Machine, queue: &str, options: i32) -> Vec<u64> {
    machine.read_all(queue, options).into_iter().map(|(number, _)| number).collect()
}

fn settle(machine: &mut Machine) {
    while machine.step().unwrap() {}
}

#[test]
fn acknowledged_work_survives_a_power_cut_at_any_point() {
    let mut refused_puts = 0;
    for seed in 0..24 {
        println!("seed {seed}");
        let mut random = fastrand::Rng::with_seed(seed);
        let (disk, mut machine) = new_queue_manager(seed);
        disk.state().max_files = if seed % 2 == 0 { random.usize(5..12) } else { 40 };
        let mut workload = Workload::new(seed);
        for _ in 0..20 {
            disk.state().changes_left = random.u64(1..300);
            let error = workload.run(&mut machine);
            assert!(!disk.has_power(), "{error}");

            // The power may fail again during recovery.
            disk.restore_power(random.u64(1..4));
            drop(boot(&disk, seed));
            disk.restore_power(u64::MAX);
            machine = boot(&disk, random.u64(..)).unwrap();
            workload.check(&mut machine);
        }
        refused_puts += workload.refused_puts;
    }
    assert!(refused_puts > 0, "the disk never filled");
}

#[test]
fn a_full_disk_drains_one_commit_at_a_time_behind_old_messages() {
    let (disk, mut machine) = new_queue_manager(1);
    disk.state().max_files = 12;
    assert_eq!(put_many(&mut machine, "SLOW", 200, 5_000), 200);
    // Each small message takes more room to remove than it took to keep.
    let count = put_many(&mut machine, "BUSY", 5_000, 8);
    assert!((500..5_000).contains(&count), "{count} fitted");

    assert_eq!(numbers(&mut machine, "BUSY", MQGMO_NONE), Vec::from_iter(0..count));
    assert_eq!(put_many(&mut machine, "BUSY", 100, 2_000), 100);
    assert_eq!(numbers(&mut boot(&disk, 2).unwrap(), "SLOW", MQGMO_NONE), Vec::from_iter(0..200));
}

#[test]
fn a_few_old_messages_do_not_hold_the_log() {
    let (disk, mut machine) = new_queue_manager(1);
    put_many(&mut machine, "SLOW", 3, 100_000);
    for _ in 0..100 {
        put_many(&mut machine, "BUSY", 10, 30_000);
        assert_eq!(numbers(&mut machine, "BUSY", MQGMO_NONE).len(), 10);
        assert!(machine.host.store.usage().disk_bytes <= 28 * SEGMENT_BYTES);
    }
    assert_eq!(numbers(&mut boot(&disk, 2).unwrap(), "SLOW", MQGMO_NONE), [0, 1, 2]);
}

#[test]
fn a_flipped_bit_anywhere_is_named_or_harmless() {
    let (disk, mut machine) = new_queue_manager(1);
    put_many(&mut machine, "BUSY", 80, 3_500);
    settle(&mut machine);
    let files = disk.names().unwrap().into_iter().map(|name| (disk.contents(&name).unwrap(), name));
    let files: Vec<_> =
        files.map(|(file, name)| (file.lock().unwrap().clone(), file.clone(), name)).collect();

    let mut random = fastrand::Rng::with_seed(1);
    let (mut refused, mut withheld) = (0, 0);
    for _ in 0..400 {
        files.iter().for_each(|(sound, file, _)| file.lock().unwrap().clone_from(sound));
        let (_, file, name) = &files[random.usize(..2)];
        let within_block = if random.bool() { random.usize(..52) } else { random.usize(..4096) };
        file.lock().unwrap()[random.usize(..64) * 4096 + within_block] ^= 1 << random.u8(..8);

        let mut machine = match boot(&disk, 2) {
            Ok(machine) => machine,
            Err(error) => {
                assert!(
                    matches!(&error, StoreError::Damaged { file, .. } if file == name),
                    "{name}: {error}"
                );
                refused += 1;
                continue;
            }
        };
        let hobj = machine.open(INSPECTOR, "BUSY");
        for expected in 0..80 {
            match machine.call(INSPECTOR, calls::get(hobj, MQGMO_BROWSE_NEXT), Vec::new()) {
                Ok((_, data)) => assert_eq!(calls::number_in(&data), expected),
                Err(failure) => {
                    assert!(failure.cause.starts_with(&format!("{name} is damaged")), "{failure}");
                    withheld += 1;
                    break;
                }
            }
        }
    }
    assert!(refused > 50 && withheld > 50, "{refused} refused, {withheld} withheld");
}

#[test]
fn a_missing_segment_is_named() {
    let (disk, mut machine) = new_queue_manager(1);
    put_many(&mut machine, "BUSY", 100, 6_000);
    settle(&mut machine);
    for name in disk.names().unwrap().into_iter().take(4) {
        disk.rename(&name, "aside").unwrap();
        let error = boot(&disk, 2).err().unwrap();
        assert!(matches!(&error, StoreError::Missing { file } if *file == name), "{name}: {error}");
        disk.rename("aside", &name).unwrap();
    }
}

#[test]
fn a_newer_format_is_refused() {
    let (disk, _) = new_queue_manager(1);
    disk.contents("control").unwrap().lock().unwrap()[8] += 1;
    assert!(matches!(boot(&disk, 2), Err(StoreError::Format { found: 2, supported: 1 })));
}
