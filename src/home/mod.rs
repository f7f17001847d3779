//! Where queue managers live: the data folder, and each one's own folder within it.
#![forbid(unsafe_code)]

mod error_log;
mod settings;
mod stanzas;
mod state;

use std::fs::{self, DirBuilder, File};
use std::io::{self, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};

pub use settings::Settings;
pub use state::{Phase, State, Tenure};

use crate::mqi::Name;

#[derive(Clone, Debug)]
pub struct DataFolder(PathBuf);

impl DataFolder {
    /// `$CARTEIRO_DATA`, or else `carteiro` in the user's XDG data folder.
    pub fn from_environment() -> io::Result<Self> {
        let variable = |name| std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let user_data = || {
            let chosen = variable("XDG_DATA_HOME").filter(|path| path.is_absolute());
            chosen.or_else(|| Some(std::env::home_dir()?.join(".local/share")))
        };
        let path = variable("CARTEIRO_DATA").or_else(|| Some(user_data()?.join("carteiro")));
        let path = path.ok_or_else(|| io::Error::other("this user has no home folder; set CARTEIRO_DATA"))?;
        std::path::absolute(path).map(Self)
    }

    pub fn at(path: PathBuf) -> Self {
        Self(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// A valid name may hold `/` or be `..`, so those are spelt with characters that no name has.
    pub fn home(&self, name: Name) -> Home {
        let mut folder = name.to_string().replace('/', "&");
        if folder.starts_with('.') {
            folder.replace_range(..1, "!");
        }
        Home { name, path: self.managers().join(folder), data: self.clone() }
    }

    pub fn names(&self) -> io::Result<Vec<Name>> {
        let mut names = Vec::new();
        for entry in unless_missing(fs::read_dir(self.managers()))?.into_iter().flatten() {
            let name = Name::parse(&entry?.file_name().to_string_lossy().replace('&', "/").replace('!', "."));
            names.extend(name.filter(|name| self.home(*name).exists()));
        }
        names.sort();
        Ok(names)
    }

    pub fn default_name(&self) -> io::Result<Option<Name>> {
        let entries = stanzas::read(&self.0.join("mqs.ini"))?;
        let entry = entries.iter().rfind(|entry| entry.is("DefaultQueueManager", "Name"));
        entry.map(|entry| Name::parse(&entry.value).ok_or_else(|| entry.invalid(Name::RULE))).transpose()
    }

    pub fn set_default_name(&self, name: Option<Name>) -> io::Result<()> {
        let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
        if let Some(name) = name {
            writeln!(file, "DefaultQueueManager:\n   Name={name}")?;
        }
        file.as_file().sync_all()?;
        file.persist(self.0.join("mqs.ini"))?;
        sync_folder(&self.0)
    }

    fn managers(&self) -> PathBuf {
        self.0.join("qmgrs")
    }

    /// A private folder beside the queue managers, under a name that cannot be one of theirs.
    fn scratch(&self) -> io::Result<tempfile::TempDir> {
        let existing = self.0.ancestors().position(Path::exists).unwrap_or(0);
        fs::create_dir_all(self.managers())?;
        self.0.ancestors().take(existing + 1).try_for_each(sync_folder)?;
        tempfile::Builder::new().prefix(".scratch-").tempdir_in(self.managers())
    }
}

/// One queue manager's folder, which may not exist.
#[derive(Clone, Debug)]
pub struct Home {
    name: Name,
    path: PathBuf,
    data: DataFolder,
}

impl Home {
    pub fn name(&self) -> Name {
        self.name
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn data_folder(&self) -> &DataFolder {
        &self.data
    }

    pub fn exists(&self) -> bool {
        self.path.is_dir()
    }

    pub fn owner(&self) -> io::Result<u32> {
        Ok(self.path.metadata()?.uid())
    }

    pub fn log_folder(&self) -> PathBuf {
        self.path.join("log")
    }

    pub fn socket(&self) -> PathBuf {
        self.path.join("socket")
    }

    /// Builds the folder aside, has `fill` add the log, and moves it into place whole.
    pub fn create<E: From<io::Error>>(&self, fill: impl FnOnce(&Self) -> Result<(), E>) -> Result<(), E> {
        let scratch = self.data.scratch()?;
        let draft = Self { path: scratch.path().join("draft"), ..self.clone() };
        for folder in [draft.path.clone(), draft.log_folder(), draft.errors_folder()] {
            DirBuilder::new().mode(0o700).create(folder)?;
        }
        draft.write_first_settings()?;
        draft.write_first_state()?;
        fill(&draft)?;
        sync_folder(&draft.path)?;
        fs::rename(&draft.path, &self.path)?;
        Ok(sync_folder(&self.data.managers())?)
    }

    /// Moves the folder aside first, so that a crash leaves all of it or none.
    pub fn remove(&self, _proof_that_it_is_stopped: &Tenure) -> io::Result<()> {
        let scratch = self.data.scratch()?;
        fs::rename(&self.path, scratch.path().join("deleted"))?;
        sync_folder(&self.data.managers())?;
        scratch.close()
    }
}

fn sync_folder(path: &Path) -> io::Result<()> {
    File::open(path)?.sync_all()
}

fn write_durably(path: &Path, contents: &str) -> io::Result<()> {
    let mut file = File::create_new(path)?;
    file.write_all(contents.as_bytes())?;
    file.sync_all()
}

fn unless_missing<T>(result: io::Result<T>) -> io::Result<Option<T>> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        result => result.map(Some),
    }
}
