//! A checkpoint that is open for writing.

use std::fs::{File, TryLockError};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::format::{Entry, Subject};
use super::reader::{Records, Source};
use crate::{Control, Error, Result};

/// Holds the file's lock until it is dropped.
pub struct Journal {
    path: PathBuf,
    file: File,
    subject: Subject,
    is_synced: bool,
}

impl Journal {
    /// Opens or starts a checkpoint of the count of `records`, and adds what it holds to them.
    /// A file that it refuses is left as it was.
    pub fn open(path: &Path, records: &mut Records, control: &Control) -> Result<Journal> {
        let file = open_locked(path, control).map_err(|error| error.in_file(path))?;
        let subject = records.subject.clone();
        let mut journal = Journal { path: path.into(), file, subject, is_synced: true };
        if Source::new(path, &journal.file)?.is_none() {
            journal.attempt(Journal::start)?;
        }
        journal.attempt(|journal| journal.file.rewind())?;
        let source = Source::new(path, &journal.file)?;
        let source = source.ok_or_else(|| io::Error::from(io::ErrorKind::UnexpectedEof))?;
        let ending = records.add(source, control)?;
        journal.attempt(|journal| journal.end_at(ending.bytes))?;
        if !ending.damaged.is_empty() {
            journal.append([Entry::Damaged(ending.damaged)])?;
        }
        Ok(journal)
    }

    /// Hands entries to the operating system, where they outlive this process.
    pub fn append(&mut self, entries: impl IntoIterator<Item = Entry>) -> Result<()> {
        self.attempt(|journal| {
            let mut out = BufWriter::new(&journal.file);
            for entry in entries {
                journal.is_synced = false;
                out.write_all(journal.subject.write(&entry).as_bytes())?;
            }
            out.flush()
        })
    }

    /// Puts the entries on the disk, where they outlive the machine.
    pub fn sync(&mut self) -> Result<()> {
        if !self.is_synced {
            self.attempt(|journal| journal.file.sync_data())?;
            self.is_synced = true;
        }
        Ok(())
    }

    fn attempt(&mut self, step: impl FnOnce(&mut Journal) -> io::Result<()>) -> Result<()> {
        step(self).map_err(|error| Error::from(error).in_file(&self.path))
    }

    fn start(&mut self) -> io::Result<()> {
        self.file.rewind()?;
        self.file.set_len(0)?;
        self.file.write_all(self.subject.header().as_bytes())?;
        self.file.sync_all()?;
        // The new name is only durable once its folder is synced, which not every system allows.
        if let Some(folder) = std::path::absolute(&self.path)?.parent() {
            let _ = File::open(folder).and_then(|folder| folder.sync_all());
        }
        Ok(())
    }

    /// Cuts off a torn line, and makes sure that the next entry starts a new one.
    fn end_at(&mut self, bytes: u64) -> io::Result<()> {
        if self.file.metadata()?.len() > bytes {
            self.file.set_len(bytes)?;
        }
        let mut last = [0];
        self.file.seek(SeekFrom::Start(bytes - 1))?;
        self.file.read_exact(&mut last)?;
        if last == *b"\n" { Ok(()) } else { self.file.write_all(b"\n") }
    }
}

impl Drop for Journal {
    fn drop(&mut self) {
        // Closing is not enough where the program has forked, since the child shares the lock.
        let _ = self.file.unlock();
    }
}

fn open_locked(path: &Path, control: &Control) -> Result<File> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Error::Invalid("a checkpoint must be a regular file".into()));
    }
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    match file.try_lock() {
        Ok(()) => {}
        Err(TryLockError::WouldBlock) => {
            return Err(Error::Invalid("this checkpoint is in use by another process".into()));
        }
        // Some cluster file systems have no locks. Two writers could lose records, but spoil no total.
        Err(TryLockError::Error(cause)) => control.notify(format!(
            "{}: cannot be locked ({cause}), so run one count on it at a time",
            path.display()
        )),
    }
    Ok(file)
}
