// Starts the browser that TICKSCOPE_BROWSER names, and keeps it off the network.

import puppeteer from "puppeteer-core";

const executablePath = process.env.TICKSCOPE_BROWSER;
export const isFirefox = /firefox/i.test(executablePath);

const SOFTWARE_GRAPHICS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"];
export const WITH_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--use-webgpu-adapter=swiftshader",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
];
export const WITHOUT_GRAPHICS = ["--disable-3d-apis"];

export function launch(flags = []) {
  if (isFirefox) {
    // With no display it has no WebGL.
    return puppeteer.launch({ executablePath, browser: "firefox", headless: false });
  }
  const args = [
    "--disable-component-update",
    "--disable-quic",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ...SOFTWARE_GRAPHICS,
    ...flags,
  ];
  return puppeteer.launch({ executablePath, args });
}
