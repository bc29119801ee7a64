/** Usage: npx tsx scripts/catalog/write-index.ts. Writes the catalogue's index from the files under `src/catalog`. */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildIndex, CATALOG_FOLDER } from './files.ts';

writeFileSync(join(CATALOG_FOLDER, 'index.generated.json'), `${JSON.stringify(buildIndex(), null, 2)}\n`);
