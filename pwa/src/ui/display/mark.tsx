/** The letter ब, drawn so that it needs no font. public/icons holds the same drawing. */
export function Mark({ size = 32, className }: { size?: number; className?: string }) {
  return (
    <svg aria-hidden width={size} height={size} viewBox="0 0 64 64" className={className} style={{ flex: 'none' }}>
      <rect width="64" height="64" rx="15" fill="var(--brand)" />
      <path
        d="M15 17.5h34M41.5 17.5v30M33 26.5c-8-1-14 2-14 8.2 0 5 3.8 8 9 8 5.5 0 10-2.4 13.5-6.2M24 28.5l10 12"
        fill="none"
        stroke="var(--on-brand)"
        strokeWidth="4.4"
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </svg>
  );
}
