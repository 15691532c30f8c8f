export const LANGUAGE_ID = 'k8s-klog';

/** The URI scheme of derived views: read-only documents whose text the server renders. */
export const VIEW_SCHEME = 'klog-view';

/**
 * The URI scheme of a root that stands for chosen files and folders. Its path is a name, and its query their `file:`
 * URIs as a JSON array in base64url. One folder needs none: its own URI is a root.
 */
export const SET_SCHEME = 'klog-set';
