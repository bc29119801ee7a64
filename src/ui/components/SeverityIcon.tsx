import { CircleX, Info, TriangleAlert } from 'lucide-react';
import { memo, type ReactElement } from 'react';
import type { Finding, Severity } from '../../data/finding.ts';

export const SEVERITIES: Severity[] = ['error', 'warning', 'info'];
const ICONS = { error: CircleX, warning: TriangleAlert, info: Info };

interface SeverityIconProps {
  severity: Severity;
  decorative?: boolean;
}

export const SeverityIcon = memo(function SeverityIcon({ severity, decorative }: SeverityIconProps): ReactElement {
  const Icon = ICONS[severity];
  const naming = decorative ? { 'aria-hidden': true } : { role: 'img', 'aria-label': severity };
  return <Icon className={`severity ${severity}`} {...naming} />;
});

export function worstSeverity(findings: readonly Finding[]): Severity | undefined {
  return SEVERITIES.find((severity) => findings.some((finding) => finding.severity === severity));
}
