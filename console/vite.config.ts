import { defineConfig } from "vite";

// The query service serves the build from its class path, and gives each page a fresh nonce in place of this one.
export default defineConfig({
  base: "./",
  html: { cspNonce: "ROWAN_NONCE" },
  build: {
    outDir: "dist/console",
    target: ["chrome123", "firefox128", "safari17.5"],
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 700,
    reportCompressedSize: false,
    // The libraries' "use client" marks are for servers that render React.
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
    license: { fileName: "assets/licenses.txt" },
  },
  server: {
    proxy: { "^/(druid|rowan|status)": { target: `http://127.0.0.1:${process.env.ROWAN_PORT ?? 8888}` } },
  },
});
