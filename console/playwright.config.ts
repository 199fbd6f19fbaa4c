import { execSync } from "node:child_process";
import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: process.env.ROWAN_USERS_FILE ? "e2e-secured" : "e2e",
  outputDir: "target/browser",
  // The files run in order of name on one Rowan, and the first of them needs it to be empty.
  workers: 1,
  forbidOnly: true,
  timeout: 600_000,
  expect: { timeout: 90_000 },
  reporter: "list",
  use: {
    baseURL: process.env.ROWAN_URL,
    viewport: { width: 1360, height: 850 },
    actionTimeout: 90_000,
    screenshot: "only-on-failure",
    // Far from UTC, so that a time shown in the browser's zone is noticed.
    timezoneId: "Pacific/Auckland",
    launchOptions: {
      executablePath: process.env.ROWAN_CHROMIUM ?? execSync("command -v chromium").toString().trim(),
      args: ["--disable-gpu", "--disable-software-rasterizer", "--disable-quic"],
    },
  },
});
