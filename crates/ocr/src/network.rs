//! One model, run on pictures.

use std::sync::Arc;

use image::RgbImage;
use rten::{Model, RunOptions, ThreadPool, Value};

use crate::ModelError;

/// A model with a thread of its own. More threads would take more CPU in all, from the odds and the battles.
pub struct Network {
    model: Model,
    thread: Arc<ThreadPool>,
}

fn failure(why: impl ToString) -> ModelError {
    ModelError::Failed(why.to_string())
}

impl Network {
    pub fn load(file: Vec<u8>) -> Result<Self, ModelError> {
        Ok(Self { model: Model::load(file).map_err(failure)?, thread: ThreadPool::with_num_threads(1).into() })
    }

    pub fn metadata(&self, key: &str) -> Result<&str, ModelError> {
        self.model.metadata().get(key).ok_or_else(|| failure(format!("it has no {key}")))
    }

    /// Both models take planes of blue, green and red, from -1 to 1. Returns the output's numbers in order.
    pub fn run(&self, picture: &RgbImage) -> Result<Vec<f32>, ModelError> {
        let plane = |colour: usize| picture.pixels().map(move |pixel| f32::from(pixel[colour]) / 127.5 - 1.0);
        let shape = [1, 3, picture.height() as usize, picture.width() as usize];
        let input = Value::from_shape(shape, Vec::from_iter([2, 1, 0].into_iter().flat_map(plane))).map_err(failure)?;
        let options = RunOptions::default().with_thread_pool(Some(Arc::clone(&self.thread)));
        let output = self.model.run_one(input.into(), Some(options)).map_err(failure)?;
        Ok(output.into_tensor::<f32>().ok_or_else(|| failure("its output is not numbers"))?.into_data())
    }
}
