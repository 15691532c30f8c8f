import { plural } from '../../util/wording';
import { APISERVER_USAGE, CLIENT_POD } from '../checks';
import { defineKind } from '../kind';
import { OBJECTS_FETCHED } from '../metrics';

export default defineKind({
  id: 'large-list',
  label: 'large list',
  summary: 'A client listed so much at once that the list was slow.',
  meaning:
    'Without a limit, the apiserver reads, decodes and holds every object of the resource at once. A selector is applied only after that, so even an empty answer can cost as much.',
  harmless: 'Once, as a controller starts, if no other client waited.',
  causes: [
    'The client lists without paging, or polls where it could watch.',
    'Far more objects of this resource have piled up than anyone needs.',
  ],
  checks: [
    CLIENT_POD,
    OBJECTS_FETCHED,
    {
      purpose: 'See how many objects of each resource are stored.',
      command: "kubectl get --raw /metrics | grep -E '^apiserver_(storage|resource)_objects'",
    },
    APISERVER_USAGE,
  ],
  link: 'https://kubernetes.io/docs/reference/using-api/api-concepts/#retrieving-large-results-sets-in-chunks',
  cannotProve:
    "A trace shows neither a list's selectors nor its size in bytes. An audit log has the first, etcd's log the second.",

  phraseWithSubject: ({ count }, name) => `${plural(count, 'large list')} by ${name}`,
  inheritsErrorSeverity: true,
});
