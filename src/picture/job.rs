//! Makes a picture a little at a time, so that a window stays responsive and a command can show its progress.

use super::survey::Survey;
use super::{Canvas, Kind, PictureError, Request, raster, svg};
use crate::formats::Pattern;
use crate::life::{Budget, Limit, Options, Universe};

/// The most pixels in all the frames of an animation.
const MOST_PIXELS: u64 = 1 << 32;

/// A finished file.
pub struct Picture {
    pub bytes: Vec<u8>,
    /// The width and height in pixels.
    pub size: (u32, u32),
    pub frames: u32,
    /// Whether the first frame follows on from the last.
    pub is_seamless: bool,
}

pub struct Job {
    pattern: Pattern,
    request: Request,
    universe: Universe,
    survey: Survey,
    /// Once the survey is over.
    film: Option<Film>,
}

/// An animation, part written.
struct Film {
    canvas: Canvas,
    encoder: gif::Encoder<Vec<u8>>,
    frames: u32,
    drawn: u32,
    before: Option<Vec<u8>>,
    is_seamless: bool,
}

impl Job {
    /// The picture shows the pattern as it is; an animation starts there.
    pub fn new(pattern: Pattern, mut request: Request, options: Options) -> Result<Self, PictureError> {
        request.frames = request.frames.map(|frames| frames.clamp(1, Request::MOST_FRAMES));
        let (universe, survey) = (pattern.universe(options)?, Survey::new(request, pattern.cells.clone()));
        Ok(Self { pattern, request, universe, survey, film: None })
    }

    /// How many frames are drawn, and of how many, once that is known.
    pub fn progress(&self) -> Option<(u32, u32)> {
        self.film.as_ref().map(|film| (film.drawn, film.frames))
    }

    /// Works until the picture is done or the budget is spent. Each call gets further.
    pub fn advance(&mut self, budget: Budget) -> Result<Option<Picture>, PictureError> {
        loop {
            let done = if self.film.is_some() { self.draw_frame(budget)? } else { self.look_ahead(budget)? };
            if done.is_some() || budget.is_spent() {
                return Ok(done);
            }
        }
    }

    fn reach(&mut self, frame: u32, budget: Budget) -> Result<bool, Limit> {
        let steps = self.request.step.checked_mul(frame.into());
        let target = steps.and_then(|steps| steps.checked_add(self.pattern.generation)).ok_or(Limit::Generation)?;
        self.universe.advance(target, budget)
    }

    fn look_ahead(&mut self, budget: Budget) -> Result<Option<Picture>, PictureError> {
        if let Some(frame) = self.survey.wanted() {
            if self.reach(frame, budget)? {
                self.survey.see(self.universe.snapshot());
            }
            return Ok(None);
        }
        let plan = self.survey.plan(self.pattern.topology)?;
        let canvas = Canvas::new(plan.area, self.request.cell_size)?;
        let (width, height) = canvas.size();
        if self.request.kind != Kind::Gif {
            return Ok(Some(Picture {
                bytes: self.still(&canvas)?,
                size: (width, height),
                frames: 1,
                is_seamless: false,
            }));
        }
        let most_frames = MOST_PIXELS / u64::from(width * height);
        if u64::from(plan.frames) > most_frames {
            return Err(PictureError::TooLong(most_frames));
        }
        let colours = raster::colours(self.request.theme.palette());
        let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, &colours)?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        self.universe.restore(&self.pattern.cells, self.pattern.generation)?;
        let before = plan.before_first.map(|cells| cells.density(&canvas.view));
        self.film =
            Some(Film { canvas, encoder, frames: plan.frames, drawn: 0, is_seamless: before.is_some(), before });
        Ok(None)
    }

    fn still(&self, canvas: &Canvas) -> Result<Vec<u8>, PictureError> {
        let (palette, squares) = (self.request.theme.palette(), self.pattern.cells.density(&canvas.view));
        if self.request.kind == Kind::Svg {
            let title = self.pattern.about.name.as_deref().unwrap_or("A Life pattern");
            return Ok(svg::draw(canvas, palette, self.request.grid, &squares, title).into_bytes());
        }
        let (mut bytes, (width, height)) = (Vec::new(), canvas.size());
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(raster::colours(palette));
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&raster::draw(canvas, self.request.grid, &squares, None))?;
        writer.finish()?;
        Ok(bytes)
    }

    fn draw_frame(&mut self, budget: Budget) -> Result<Option<Picture>, PictureError> {
        let is_there = self.reach(self.progress().map_or(0, |(drawn, _)| drawn), budget)?;
        if let Some(film) = self.film.as_mut().filter(|_| is_there) {
            film.add(self.universe.density(&film.canvas.view), &self.request)?;
        }
        self.film.take_if(|film| film.drawn == film.frames).map(Film::finish).transpose()
    }
}

impl Film {
    fn add(&mut self, squares: Vec<u8>, request: &Request) -> Result<(), PictureError> {
        let before = self.before.as_deref().filter(|_| request.changes);
        let buffer = raster::draw(&self.canvas, request.grid, &squares, before).into();
        // A GIF counts hundredths of a second; rounding the ends of the frames keeps the rate right on the whole.
        let start_of = |frame: u32| frame * 100 / request.frames_a_second.clamp(1, Request::FASTEST);
        let delay = (start_of(self.drawn + 1) - start_of(self.drawn)) as u16;
        let (width, height) = self.canvas.size();
        let frame = gif::Frame { width: width as u16, height: height as u16, delay, buffer, ..Default::default() };
        self.encoder.write_frame(&frame)?;
        (self.before, self.drawn) = (Some(squares), self.drawn + 1);
        Ok(())
    }

    fn finish(self) -> Result<Picture, PictureError> {
        let Self { canvas, encoder, frames, is_seamless, .. } = self;
        Ok(Picture { bytes: encoder.into_inner()?, size: canvas.size(), frames, is_seamless })
    }
}
