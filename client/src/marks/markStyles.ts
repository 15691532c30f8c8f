import {
  OverviewRulerLane,
  ThemeColor,
  Uri,
  window,
  type DecorationRenderOptions,
  type TextEditorDecorationType,
} from 'vscode';
import type { Severity } from '../../../server/src/protocol/common';

// Gutter icons are images, which cannot use theme colours. Shapes differ, so that colour is not the only signal.
const ICONS: Record<Severity, { light: string; dark: string; shape: string }> = {
  error: { light: '#e51400', dark: '#f14c4c', shape: '<circle cx="8" cy="8" r="5"/>' },
  warning: { light: '#bf8803', dark: '#cca700', shape: '<path d="M8 2.5 14 13H2z"/>' },
  info: { light: '#1a85ff', dark: '#3794ff', shape: '<path d="M4 4h8v8H4z"/>' },
};

/** The decorations of one severity. */
export type MarkStyle = {
  /** On the first line of an incident's best record, which is the record with the diagnostic. */
  best: TextEditorDecorationType;
  /** On the first line of each of the incident's other records. */
  member: TextEditorDecorationType;
  /** The background of a record that shares no line with another record. */
  lineTint: TextEditorDecorationType;
  /** The background of a record that shares a line with other records. */
  textTint: TextEditorDecorationType;
};

export function createMarkStyle(severity: Severity): MarkStyle {
  const backgroundColor = new ThemeColor(`klogAnalyzer.${severity}Background`);
  const ruler = {
    overviewRulerColor: new ThemeColor(`editorOverviewRuler.${severity}Foreground`),
    overviewRulerLane: OverviewRulerLane.Right,
  };
  const create = window.createTextEditorDecorationType;
  return {
    // This background is drawn on top of the record's tint, so that the best record stands out from the others.
    best: create({ ...ruler, ...gutterIcon(severity, 'filled'), backgroundColor }),
    member: create({ ...ruler, ...gutterIcon(severity, 'outlined') }),
    lineTint: create({ backgroundColor, isWholeLine: true }),
    textTint: create({ backgroundColor }),
  };
}

function gutterIcon(severity: Severity, look: 'filled' | 'outlined'): DecorationRenderOptions {
  const { light, dark, shape } = ICONS[severity];
  const image = (colour: string): Uri => {
    const paint = `stroke="${colour}" stroke-linejoin="round" fill="${look === 'filled' ? colour : 'none'}"`;
    const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16" ${paint}>${shape}</svg>`;
    return Uri.parse(`data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')}`);
  };
  return { light: { gutterIconPath: image(light) }, dark: { gutterIconPath: image(dark) } };
}
