/** Put it in what the exported HTML shows until the app has started. It appears if that takes too long. */
export function SlowStart() {
  return (
    <p className="shown-late fixed inset-x-0 bottom-0 z-40 border-t bg-warning-soft p-4 text-center text-sm">
      This page has not finished loading. {/* biome-ignore lint/a11y/useValidAnchor: no script may have run. */}
      <a href="" className="link">
        Reload
      </a>
    </p>
  );
}
