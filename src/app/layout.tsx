import type { Metadata, Viewport } from "next";
import localFont from "next/font/local";
import type { ReactNode } from "react";
import { leaveOldBrowserScript } from "@/components/platform/ui/old-browser-script";
import { applyStoredThemeScript } from "@/components/platform/ui/theme-script";
import { removeFirstScreenScript } from "@/lib/app/first-screen";
import "./globals.css";

const inter = localFont({
  src: "../../node_modules/@fontsource-variable/inter/files/inter-latin-wght-normal.woff2",
  weight: "100 900",
  display: "swap",
  variable: "--font-inter",
  // On a slow connection the scripts matter more than the typeface.
  preload: false,
});

export const metadata: Metadata = {
  description: "Review what your coding agents want to do.",
  manifest: "/manifest.webmanifest",
  icons: { icon: "/icon.svg", apple: "/apple-touch-icon.png" },
  appleWebApp: { title: "Countersign" },
  robots: { index: false },
};

export const viewport: Viewport = {
  viewportFit: "cover",
  interactiveWidget: "resizes-content",
  themeColor: [
    { media: "(prefers-color-scheme: light)", color: "#f5f4f1" },
    { media: "(prefers-color-scheme: dark)", color: "#0f1012" },
  ],
};

/** Formatting the first date takes about 100 ms on a phone, so do it while the other scripts download. */
const loadLocaleDataScript = `setTimeout(()=>{new Date().toLocaleString([],{dateStyle:"medium",timeStyle:"short"});(0).toLocaleString("en")})`;

export default function RootLayout({ children }: { children: ReactNode }) {
  return (
    <html lang="en" className={inter.variable} suppressHydrationWarning>
      <head>
        <script>{leaveOldBrowserScript}</script>
        <script>{applyStoredThemeScript}</script>
        <script>{`${removeFirstScreenScript};${loadLocaleDataScript}`}</script>
      </head>
      <body>{children}</body>
    </html>
  );
}
