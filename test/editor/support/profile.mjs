// A throw-away editor profile that asks nothing and calls nobody.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

const QUIET_SETTINGS = {
  'chat.disableAIFeatures': true,
  'extensions.autoCheckUpdates': false,
  'extensions.autoUpdate': false,
  'extensions.ignoreRecommendations': true,
  'files.autoSave': 'off',
  'git.enabled': false,
  'json.schemaDownload.enable': false,
  // A log that moves by itself would race with a test that moves in it. The tests of that move set this to undefined.
  'klogAnalyzer.openAtTrouble': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'telemetry.telemetryLevel': 'off',
  'update.mode': 'none',
  'window.autoDetectColorScheme': false,
  'workbench.editorLargeFileConfirmation': 1024,
  'workbench.enableExperiments': false,
  // A file that finishes opening takes the focus, which would close the picker in the middle of a command.
  'workbench.quickOpen.closeOnFocusLost': false,
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
};

export function createProfile(settings = {}) {
  const home = fs.mkdtempSync(path.join(os.tmpdir(), 'klog-editor-'));
  const userData = path.join(home, 'data');
  fs.mkdirSync(path.join(userData, 'User'), { recursive: true });
  fs.writeFileSync(path.join(userData, 'User', 'settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  return {
    home,
    args: [`--user-data-dir=${userData}`, `--extensions-dir=${path.join(home, 'extensions')}`],
    remove: () => fs.rmSync(home, { recursive: true, force: true, maxRetries: 5 }),
  };
}
