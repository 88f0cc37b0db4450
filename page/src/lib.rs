//! What the page asks of the library. A request and its answer are JSON, in one shared buffer.
//!
//! The answers say what to show, and the scripts only draw it. `web/answers.d.ts` has their types.

mod check;
mod picture;
mod play;
mod setup;
mod watch;
mod words;

use std::cell::RefCell;

use queens::{Error, Result};
use serde::{Deserialize, Serialize};

use setup::Setup;
use watch::{Search, Watch};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    Outline(Search),
    Totals(Search),
    Frame { search: Search, step: u64, lang: String, view: watch::View },
    Jump { search: Search, step: u64, to: watch::Target },
    Gallery { search: Search, first: u64, count: u64 },
    Play { setup: Setup, queens: Vec<setup::Pair> },
    Hint { setup: Setup, queens: Vec<setup::Pair> },
    Make { n: usize, blocks: bool, seed: u64 },
    Check(check::Request),
}

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
    /// The last search that was asked about, since measuring one takes a moment.
    static WATCH: RefCell<Option<Watch>> = RefCell::default();
}

/// Gives the buffer this length, and says where it is.
#[unsafe(no_mangle)]
pub extern "C" fn buffer(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        buffer.resize(length, 0);
        buffer.as_mut_ptr()
    })
}

/// Replaces the request in the buffer with `{"Ok": answer}` or `{"Err": cause}`, and gives its length.
#[unsafe(no_mangle)]
pub extern "C" fn answer() -> usize {
    BUFFER.with_borrow_mut(|buffer| {
        let request = serde_json::from_slice(buffer).map_err(|bad| Error::Invalid(bad.to_string()));
        *buffer = request.and_then(serve).unwrap_or_else(|error| json(Err::<(), _>(error)));
        buffer.len()
    })
}

fn serve(request: Request) -> Result<Vec<u8>> {
    Ok(match request {
        Request::Outline(search) => json(watching(search, Watch::outline)),
        Request::Totals(search) => json(watching(search, |watch| watch.totals())),
        Request::Frame { search, step, lang, view } => {
            let language = lang.parse()?;
            json(watching(search, |watch| watch.frame(step, language, view)))
        }
        Request::Jump { search, step, to } => json(watching(search, |watch| watch.jump(step, to))),
        Request::Gallery { search, first, count } => {
            json(watching(search, |watch| watch.gallery(first, count)))
        }
        Request::Play { setup, queens } => json(play::Game::new(&setup, &queens)?.status()),
        Request::Hint { setup, queens } => json(play::Game::new(&setup, &queens)?.hint()),
        Request::Make { n, blocks, seed } => json(play::make(n, blocks, seed)),
        Request::Check(request) => json(request.verdict()),
    })
}

fn watching<T>(search: Search, ask: impl FnOnce(&mut Watch) -> T) -> Result<T> {
    WATCH.with_borrow_mut(|last| match last {
        Some(watch) if watch.search == search => Ok(ask(watch)),
        _ => Ok(ask(last.insert(Watch::new(search)?))),
    })
}

fn json(answer: Result<impl Serialize>) -> Vec<u8> {
    serde_json::to_vec(&answer.map_err(|error| error.to_string())).expect("plain data")
}
