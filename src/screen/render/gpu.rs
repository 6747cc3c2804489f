//! An adapter and its device.

use std::sync::{Arc, OnceLock};

#[derive(Debug, thiserror::Error)]
pub enum GpuError {
    #[error(
        "no graphics adapter was found. Install your GPU's Vulkan or OpenGL driver, or a software one \
         (Debian and Ubuntu: sudo apt install libvulkan1 mesa-vulkan-drivers). `tickscope run` needs none"
    )]
    NoAdapter,
    #[error("the adapter {0} cannot be used: {1}. Update its driver")]
    NoDevice(String, wgpu::RequestDeviceError),
    #[error("this adapter draws at most {0} pixels a side")]
    TooLarge(u32),
    #[error("the display has no 8-bit colour format")]
    NoColourFormat,
    #[error("drawing keeps failing: {0}")]
    KeepsFailing(String),
    /// In wgpu's own words.
    #[error("drawing failed: {0}")]
    Failed(String),
}

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    trouble: Arc<OnceLock<String>>,
}

impl Gpu {
    pub fn instance(mut descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        // There are no indirect draws, and the shaders that check them take long to compile.
        descriptor.flags.remove(wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL);
        wgpu::Instance::new(descriptor)
    }

    pub fn headless() -> Result<Self, GpuError> {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        pollster::block_on(Self::new(&Self::instance(descriptor), None))
    }

    pub async fn new(
        instance: &wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, GpuError> {
        // With none, wgpu takes the first that it finds: a software Vulkan before a real OpenGL.
        let power_preference =
            wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: surface,
            power_preference,
            ..Default::default()
        };
        let adapter = instance.request_adapter(&options).await.map_err(|_| GpuError::NoAdapter)?;
        let descriptor = wgpu::DeviceDescriptor {
            required_limits: wgpu::Limits::downlevel_webgl2_defaults()
                .using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let no_device = |error| GpuError::NoDevice(adapter.get_info().name, error);
        let (device, queue) = adapter.request_device(&descriptor).await.map_err(no_device)?;

        // Left to itself, wgpu panics on either.
        let trouble = Arc::new(OnceLock::new());
        let lost = trouble.clone();
        let failed = trouble.clone();
        device.set_device_lost_callback(move |_, message| {
            _ = lost.set(format!("the device was lost. {message}"));
        });
        device.on_uncaptured_error(Arc::new(move |error| _ = failed.set(error.to_string())));
        Ok(Self { adapter, device, queue, trouble })
    }

    /// The first thing that went wrong, after which the device is of no more use.
    pub fn trouble(&self) -> Option<&str> {
        self.trouble.get().map(String::as_str)
    }

    pub fn is_software(&self) -> bool {
        self.adapter.get_info().device_type == wgpu::DeviceType::Cpu
    }

    /// A buffer that the queue can write to.
    pub(super) fn buffer(&self, bytes: usize, usage: wgpu::BufferUsages) -> wgpu::Buffer {
        let usage = usage | wgpu::BufferUsages::COPY_DST;
        let size = bytes as u64;
        let descriptor =
            wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false };
        self.device.create_buffer(&descriptor)
    }

    /// Writes from the start of a buffer, which is replaced by a larger one if it must be.
    pub(super) fn fill(&self, buffer: &mut wgpu::Buffer, bytes: &[u8]) {
        if buffer.size() < bytes.len() as u64 {
            *buffer = self.buffer(bytes.len().next_power_of_two(), buffer.usage());
        }
        self.queue.write_buffer(buffer, 0, bytes);
    }

    /// A group of one binding.
    pub(super) fn bind(
        &self,
        pipeline: &wgpu::RenderPipeline,
        group: u32,
        resource: wgpu::BindingResource,
    ) -> wgpu::BindGroup {
        let layout = &pipeline.get_bind_group_layout(group);
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource }];
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }

    pub fn largest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }

    pub fn wait(&self) -> Result<(), GpuError> {
        let waited = self.device.poll(wgpu::PollType::wait_indefinitely());
        match (self.trouble(), waited) {
            (Some(trouble), _) => Err(GpuError::Failed(trouble.into())),
            (None, Err(error)) => Err(GpuError::Failed(error.to_string())),
            (None, Ok(_)) => Ok(()),
        }
    }

    pub fn describe(&self) -> String {
        let info = self.adapter.get_info();
        let wgpu::AdapterInfo { name, backend, device_type, driver, driver_info, .. } = info;
        format!("{name} ({backend:?}, {device_type:?}; {driver} {driver_info})")
    }
}
