//! A disk in memory that can fill up and lose power.

use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Mutex, MutexGuard};

use carteiro::store::disk::{Block, Disk, Reader, Writer};
use zerocopy::IntoBytes;

const SECTOR_BYTES: usize = 512;

type Contents = Arc<Mutex<Vec<u8>>>;

pub struct State {
    names: BTreeMap<String, Contents>,
    durable_names: BTreeMap<String, Contents>,
    pub max_files: usize,
    /// The power fails in the middle of the change that brings this to zero.
    pub changes_left: u64,
    random: fastrand::Rng,
}

#[derive(Clone)]
pub struct SimulatedDisk(Arc<Mutex<State>>);

impl SimulatedDisk {
    pub fn new(seed: u64) -> Self {
        Self(Arc::new(Mutex::new(State {
            names: BTreeMap::new(),
            durable_names: BTreeMap::new(),
            max_files: usize::MAX,
            changes_left: u64::MAX,
            random: fastrand::Rng::with_seed(seed),
        })))
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    pub fn has_power(&self) -> bool {
        self.state().changes_left > 0
    }

    pub fn restore_power(&self, changes: u64) {
        let mut state = self.state();
        if state.random.bool() {
            state.names = state.durable_names.clone();
        }
        state.changes_left = changes;
    }

    pub fn contents(&self, name: &str) -> io::Result<Contents> {
        self.state().names.get(name).cloned().ok_or(io::ErrorKind::NotFound.into())
    }

    /// `apply` is told whether the power fails under it.
    fn change(&self, apply: impl FnOnce(&mut State, bool) -> io::Result<()>) -> io::Result<()> {
        let no_power = || io::Error::other("the power is off");
        let mut state = self.state();
        state.changes_left = state.changes_left.checked_sub(1).ok_or_else(no_power)?;
        let failing = state.changes_left == 0;
        apply(&mut state, failing)?;
        if failing { Err(no_power()) } else { Ok(()) }
    }
}

impl Disk for SimulatedDisk {
    fn path(&self, name: &str) -> String {
        name.into()
    }

    fn names(&self) -> io::Result<Vec<String>> {
        Ok(self.state().names.keys().cloned().collect())
    }

    fn create(&self, name: &str, length: u64) -> io::Result<()> {
        self.change(|state, failing| {
            state.names.remove(name);
            if state.names.len() >= state.max_files {
                return Err(io::ErrorKind::StorageFull.into());
            }
            let length = if failing { length / 2 } else { length };
            state.names.insert(name.into(), Arc::new(Mutex::new(vec![0; length as usize])));
            Ok(())
        })
    }

    fn reader(&self, name: &str) -> io::Result<Box<dyn Reader>> {
        Ok(Box::new(File(self.clone(), self.contents(name)?)))
    }

    fn writer(&self, name: &str) -> io::Result<Box<dyn Writer>> {
        Ok(Box::new(File(self.clone(), self.contents(name)?)))
    }

    fn sync(&self, name: &str) -> io::Result<()> {
        self.contents(name).map(drop)
    }

    fn rename(&self, from: &str, to: &str) -> io::Result<()> {
        self.change(|state, _| {
            let contents = state.names.remove(from).ok_or(io::ErrorKind::NotFound)?;
            assert!(state.names.insert(to.into(), contents).is_none(), "{to} was overwritten");
            Ok(())
        })
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.change(|state, _| state.names.remove(name).map(drop).ok_or(io::ErrorKind::NotFound.into()))
    }

    fn sync_names(&self) -> io::Result<()> {
        self.change(|state, failing| {
            if !failing {
                state.durable_names = state.names.clone();
            }
            Ok(())
        })
    }
}

struct File(SimulatedDisk, Contents);

impl Reader for File {
    fn read(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let contents = self.1.lock().unwrap();
        let range = offset as usize..offset as usize + buffer.len();
        buffer.copy_from_slice(contents.get(range).ok_or(io::ErrorKind::UnexpectedEof)?);
        Ok(())
    }
}

impl Writer for File {
    fn write(&self, offset: u64, blocks: &[Block]) -> io::Result<()> {
        self.0.change(|state, failing| {
            let mut contents = self.1.lock().unwrap();
            let target = &mut contents[offset as usize..][..blocks.as_bytes().len()];
            let percent_kept = if failing { state.random.choice([0, 50, 95, 100]).unwrap() } else { 100 };
            for (to, sector) in target.chunks_mut(SECTOR_BYTES).zip(blocks.as_bytes().chunks(SECTOR_BYTES)) {
                if state.random.u8(..100) < percent_kept {
                    to.copy_from_slice(sector);
                }
            }
            Ok(())
        })
    }
}
