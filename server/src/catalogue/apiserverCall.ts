// Many services have URLs that begin with `/api/`. Only these are the apiserver's.
const CORE_RESOURCES =
  'namespaces|nodes|pods|services|endpoints|events|secrets|configmaps|persistentvolume|replicationcontrollers|serviceaccounts|resourcequotas|limitranges|componentstatuses|watch';
const PATH = String.raw`/(?:api/v1/(?:${CORE_RESOURCES})|apis/[\w.-]{1,253}/v\d|(?:api|apis|api/v1|version|healthz|readyz|livez)/?\?timeout=|(?:apis|version)"?:|(?<=6443/)(?:api|healthz|readyz|livez))`;

/**
 * A pattern for the start of a failed call to the apiserver, up to its error. The lookbehind leaves out the
 * availability probe of an aggregated API, whose URL has the same form.
 */
export const APISERVER_CALL = String.raw`(?:Get|Put|Post|Patch|Delete) (?<!response from \S{1,300} Get )"?https?://(?<address>[^\s/]{1,260})${PATH}\S{0,1500} `;
