import { type ReactElement, useState } from 'react';
import type { Control } from '../../../fields/field.ts';
import { getState } from '../../state/store.ts';
import { controlFor, fits } from './fit.ts';
import { ObjectControl, ResourcesControl, VariantsControl } from './ObjectControls.tsx';
import { OpenSelect } from './OpenSelect.tsx';
import type { ControlProps } from './props.ts';
import { ListControl, MapControl } from './RowControls.tsx';
import { SelectControl, SwitchControl, TextControl } from './SingleControls.tsx';
import { StructControl } from './StructControl.tsx';
import { YamlControl } from './YamlControl.tsx';

export function ControlView(props: ControlProps): ReactElement {
  const control = useFittingControl(props);
  switch (control.kind) {
    case 'switch':
      return <SwitchControl {...props} control={control} />;
    case 'select':
      return control.open ? (
        <OpenSelect {...props} control={control} />
      ) : (
        <SelectControl {...props} control={control} />
      );
    case 'text':
    case 'number':
    case 'scalar':
      return <TextControl {...props} control={control} />;
    case 'list':
    case 'rows':
      return <ListControl {...props} control={control} />;
    case 'map':
      return <MapControl {...props} control={control} />;
    case 'object':
      return <ObjectControl {...props} control={control} />;
    case 'struct':
      return <StructControl {...props} control={control} />;
    case 'resources':
      return <ResourcesControl {...props} control={control} />;
    case 'variants':
      return <VariantsControl {...props} control={control} />;
    case 'yaml':
      return <YamlControl {...props} control={control} />;
  }
}

/** The field's own control, or a stand-in if the value does not fit it. A stand-in stays while the user types in it. */
function useFittingControl({ control, value }: ControlProps): Control {
  const [standIn, setStandIn] = useState<{ control: Control; epoch: number }>();
  const { epoch } = getState();
  if (standIn?.epoch === epoch && fits(standIn.control, value)) return standIn.control;
  if (fits(control, value)) return control;
  const fitting = controlFor(value);
  setStandIn({ control: fitting, epoch });
  return fitting;
}
