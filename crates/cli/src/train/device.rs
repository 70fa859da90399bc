//! The `--device` flag.

use anyhow::Context;
use riverrook_gpu::Gpu;

use crate::output;

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Device {
    Auto,
    Cpu,
    Gpu,
}

#[derive(Debug, clap::Args)]
pub struct DeviceArg {
    /// Where to work; auto takes a GPU if there is one
    #[arg(long, value_enum, default_value_t = Device::Cpu)]
    device: Device,
}

impl DeviceArg {
    /// `None` stands for the processor.
    pub fn open(&self) -> anyhow::Result<Option<Gpu>> {
        match self.device {
            Device::Cpu => Ok(None),
            Device::Gpu => Gpu::open().map(Some).context("no GPU can be used"),
            Device::Auto => {
                let gpu = Gpu::open();
                output::say(&match &gpu {
                    Ok(gpu) => format!("Using the GPU: {}.", gpu.name()),
                    Err(cause) => format!("Using the processor, since {cause}."),
                });
                Ok(gpu.ok())
            }
        }
    }
}
