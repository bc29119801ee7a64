import { strFromU8, unzipSync } from 'fflate';
import { objectsIn } from './support/app.ts';
import { REPLICAS } from './support/samples.ts';
import { expect, test } from './support/test.ts';

const MENU = 'Export for a deploying tool';

const filesIn = (zip) => new Map(Object.entries(unzipSync(zip)).map(([path, bytes]) => [path, strFromU8(bytes)]));

test('the menu beside Download exports every environment, and asks for git only where the tool needs it', async ({
  app,
  page,
}) => {
  await app.addEnvironments('staging', 'prod');
  await app.type(REPLICAS, '3');
  const flux = filesIn(await app.downloadAfter(() => app.menu(MENU, 'Flux')));
  const replicasIn = (environment) => {
    const [, text] = [...flux].find(([path]) => path.startsWith(environment) && path.includes('-deployment-'));
    return objectsIn(text)[0].spec.replicas;
  };
  expect(replicasIn('prod/')).toBe(3);
  expect(replicasIn('staging/')).not.toBe(3);
  await expect(page.getByText('because it is not a Helm chart')).toBeVisible();

  await app.menu(MENU, 'Argo CD');
  const address = page.getByLabel('Repository address');
  await address.fill('https://me:token@git.example.com/platform.git');
  await page.getByLabel('Folder in the repository').fill('clusters');
  await address.press('Enter');
  await expect(address).toHaveAttribute('aria-invalid', 'true');
  await address.fill('https://git.example.com/platform.git');
  const argo = filesIn(await app.downloadAfter(() => address.press('Enter')));
  expect(objectsIn(argo.get('prod/metrics-server.yaml'))[0].spec.source).toMatchObject({
    repoURL: 'https://git.example.com/platform.git',
    path: 'clusters/prod/manifests/metrics-server',
  });
});
