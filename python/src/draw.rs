//! Pictures of boards and puzzles.

use std::io::Write;
use std::path::PathBuf;

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use queens::count::create_unless_checkpoint;
use queens::format::{Drawing, DrawingWriter, Format, Hints};
use queens::{Error, Position, Puzzle};

use crate::check::positions;
use crate::control::Control;
use crate::convert::{Value, whole_or_none};
use crate::{error::OrRaise, puzzle, text::Text};

/// Boards, ready to be shown in any format.
#[pyclass(frozen, module = "queens_rs._native")]
pub struct Drawings(Vec<Drawing>);

#[pymethods]
impl Drawings {
    #[new]
    fn new(
        boards: Option<&Value>,
        size: &Value,
        place: &Value,
        block: &Value,
        text: Option<&Value>,
        read_as: Option<&str>,
        symbols: Option<&Value>,
    ) -> PyResult<Drawings> {
        let hints = puzzle::hints(whole_or_none("size", size)?, read_as, symbols)?;
        let squares = puzzle::named_squares(place, block)?;
        let given = match text {
            Some(text) => Some(puzzle::read(text, Hints { shape: None, ..hints.clone() })?),
            None => hints.n.map(Puzzle::new),
        };
        let (hints, control) =
            (Hints { n: given.as_ref().map(Puzzle::n), ..hints }, Control::default());
        let drawing = move |n: usize| {
            let mut puzzle = given.clone().unwrap_or_else(|| n.into());
            squares.add_to(&mut puzzle)?;
            Drawing::new(puzzle)
        };
        let Some(boards) = boards else {
            let n =
                hints.n.ok_or_else(|| PyTypeError::new_err("give boards, a size or a puzzle"))?;
            return Ok(Drawings(vec![drawing(n).or_raise()?]));
        };
        let positions = positions(boards, &hints, &control)?;
        let rows = positions.iter().map(Position::n).sum();
        control.run_sized(size.py(), rows, move |_| {
            let drawings = positions.iter().map(|it| drawing(it.n())?.with_position(it));
            drawings.collect::<Result<_, _>>().map(Drawings)
        })
    }

    fn text(this: Py<Drawings>, py: Python, format: &str) -> PyResult<String> {
        let format = format.parse().or_raise()?;
        let squares = this.get().0.iter().map(|drawing| drawing.n().pow(2)).sum();
        Text::collect(py, squares, move |text| this.get().write(text, format))
    }

    fn save(&self, file: PathBuf) -> PyResult<()> {
        let mut svg = Vec::new();
        self.write(&mut svg, Format::Svg).or_raise()?;
        let written = create_unless_checkpoint(&file).or_raise()?.write_all(&svg);
        written.map_err(|error| Error::from(error).in_file(file)).or_raise()
    }
}

impl Drawings {
    fn write(&self, out: impl Write, format: Format) -> queens::Result<()> {
        let mut writer = DrawingWriter::new(out, format)?;
        for drawing in &self.0 {
            writer.write(drawing.clone())?;
        }
        writer.finish()
    }
}
