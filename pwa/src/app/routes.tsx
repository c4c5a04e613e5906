import { lazy, type ComponentType } from 'react';
import type { RouteObject } from 'react-router-dom';
import { LoginPage } from '../features/account/login-page';
import { withFullEnglish } from '../i18n/languages';
import { Loading } from '../ui/lists/loading';
import { CrashPage } from './pages/crash-page';
import { NotFoundPage } from './pages/not-found-page';
import { Root } from './root';
import { WelcomeFrame } from './frame/welcome-frame';

/** Loads a page's code when it is first opened. */
function page<Name extends string>(load: () => Promise<Record<NoInfer<Name>, ComponentType>>, name: Name) {
  return async () => ({ Component: (await withFullEnglish(load()))[name] });
}

// The book's storage is imported late, so that the first screen does not wait for it.
const loadCopies = () => withFullEnglish(import('./pages/locked-copies'));
const LockedCopies = lazy(async () => ({ default: (await loadCopies()).LockedCopies }));
const PeopleOfPhone = lazy(async () => ({ default: (await loadCopies()).PeopleOfPhone }));
const login = <LoginPage people={<PeopleOfPhone />} keptCopies={<LockedCopies />} />;

const welcomeRoutes: RouteObject[] = [
  { index: true, element: login },
  { path: 'login', element: login },
  { path: 'register', lazy: page(() => import('../features/account/register-page'), 'RegisterPage') },
  { path: 'join', lazy: page(() => import('./pages/join-page'), 'JoinPage') },
  { path: 'recover', lazy: page(() => import('../features/account/recover-page'), 'RecoverPage') },
  { path: 'reset', lazy: page(() => import('../features/account/reset-page'), 'ResetPage') },
  { path: 'onboarding', lazy: page(() => import('../features/account/onboarding-page'), 'OnboardingPage') },
];

const ledger = page(() => import('./pages/ledger-page'), 'LedgerPage');

const bookRoutes: RouteObject[] = [
  { path: 'dashboard', lazy: page(() => import('./pages/dashboard-page'), 'DashboardPage') },
  // One route, so that the list stays as it is while customers are opened beside it.
  { path: 'customers/:id?/edit?', lazy: page(() => import('./pages/customers-page'), 'CustomersPage') },
  { path: 'collect', lazy: page(() => import('./pages/collect-page'), 'CollectPage') },
  { path: 'deliveries', lazy: page(() => import('../features/deliveries/day/day-page'), 'DayPage') },
  { path: 'deliveries/homes', lazy: page(() => import('../features/deliveries/homes/homes-page'), 'HomesPage') },
  { path: 'deliveries/add', lazy: page(() => import('../features/deliveries/add/add-page'), 'AddPage') },
  { path: 'bills', lazy: page(() => import('../features/bills/bills-page'), 'BillsPage') },
  { path: 'ledger', lazy: ledger },
  { path: 'add-transaction', lazy: ledger },
  { path: 'invoices', lazy: page(() => import('../features/invoices/invoices-page'), 'InvoicesPage') },
  { path: 'invoices/new', lazy: page(() => import('./pages/invoice-pages'), 'NewInvoicePage') },
  { path: 'invoices/:id', lazy: page(() => import('./pages/invoice-pages'), 'InvoiceWithFiles') },
  { path: 'items/import', lazy: page(() => import('../features/invoices/items/import-page'), 'ItemImportPage') },
  { path: 'items', lazy: page(() => import('../features/invoices/items/items-page'), 'ItemsPage') },
  { path: 'purchases', lazy: page(() => import('../features/invoices/purchases/purchases-page'), 'PurchasesPage') },
  { path: 'purchases/new', lazy: page(() => import('./pages/invoice-pages'), 'NewPurchasePage') },
  { path: 'purchases/:id', lazy: page(() => import('./pages/invoice-pages'), 'PurchaseWithFiles') },
  { path: 'cheques', lazy: page(() => import('./pages/cheques-page'), 'ChequesWithPicker') },
  { path: 'cheques/:id', lazy: page(() => import('../features/cheques/cheque-page'), 'ChequePage') },
  { path: 'stock', lazy: page(() => import('./pages/stock-pages'), 'StockPage') },
  { path: 'stock/margin', lazy: page(() => import('./pages/margin-page'), 'MarginPage') },
  { path: 'stock/:id', lazy: page(() => import('./pages/stock-pages'), 'ItemStockPage') },
  { path: 'reports/:name?', lazy: page(() => import('./pages/reports-page'), 'ReportsPage') },
  { path: 'accountant', lazy: page(() => import('../features/accountant/pack-page'), 'PackPage') },
  { path: 'profile', lazy: page(() => import('../features/profile/profile-page'), 'ProfilePage') },
  { path: 'pricing', lazy: page(() => import('../features/plans/plans-page'), 'PlansPage') },
  { path: 'changepassword', lazy: page(() => import('../features/account/password-page'), 'PasswordPage') },
  { path: 'settings', lazy: page(() => import('./pages/settings-page'), 'SettingsPage') },
  { path: 'staff', lazy: page(() => import('../features/staff/staff-page'), 'StaffPage') },
  { path: 'from-paper', lazy: page(() => import('./pages/paper-page'), 'PaperPage') },
  { path: 'import', lazy: page(() => import('../features/import/import-page'), 'ImportPage') },
  { path: 'activity', lazy: page(() => import('../features/logs/activity-page'), 'ActivityPage') },
  { path: 'requests', lazy: page(() => import('./pages/requests-page'), 'RequestsWithPhotos') },
  { path: 'remarks', lazy: page(() => import('./pages/remarks-page'), 'RemarksPage') },
  { path: 'team-day', lazy: page(() => import('./pages/team-day-page'), 'TeamDayPage') },
  { path: 'attention', lazy: page(() => import('../features/attention/attention-page'), 'AttentionPage') },
  { path: '*', Component: NotFoundPage },
];

export const routes: RouteObject[] = [
  {
    Component: Root,
    HydrateFallback: () => <Loading />,
    ErrorBoundary: CrashPage,
    children: [
      { Component: WelcomeFrame, children: welcomeRoutes },
      {
        lazy: page(() => import('./frame/start-frame'), 'StartFrame'),
        children: [{ path: 'start', lazy: page(() => import('../features/account/start-page'), 'StartPage') }],
      },
      {
        lazy: page(() => import('./frame/frame'), 'Frame'),
        // A page that crashes leaves the frame standing, so the rest of the book is still in reach.
        children: [{ ErrorBoundary: CrashPage, children: bookRoutes }],
      },
    ],
  },
];
