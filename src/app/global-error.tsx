"use client";

/** For a fault outside every page. Each visit downloads this, and Next's own is five times the size. */
export default function GlobalError() {
  return (
    <html lang="en" style={{ colorScheme: "light dark", fontFamily: "system-ui", padding: "1rem" }}>
      <body>
        <h1>This page stopped working</h1>
        <p>Reloading usually helps, and keeps your drafts.</p>
        <button type="button" onClick={() => location.reload()}>
          Reload
        </button>
      </body>
    </html>
  );
}
