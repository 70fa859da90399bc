import type {
  EvaluationRequest,
  LabEvaluation,
  Notation,
  SearchTree,
  ToyTreeRequest,
  TreeRequest,
} from '../../api/generated';
import { ask, url } from '../../api/http';

export const labApi = {
  tree: (request: TreeRequest, notation: Notation, signal: AbortSignal): Promise<SearchTree> =>
    ask('POST', url('/api/lab/tree', { notation }), request, signal),
  toyTree: (request: ToyTreeRequest): Promise<SearchTree> => ask('POST', '/api/lab/toy-tree', request),
  evaluation: (request: EvaluationRequest): Promise<LabEvaluation> => ask('POST', '/api/lab/evaluation', request),
};
